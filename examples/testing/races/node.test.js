// node --test examples/testing/races/node.test.js
// Two buyers, one item left. The first version passes nearly every ordinary run.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import Redis from 'ioredis';
import { explore } from 'kvlab/node';

const lookThenTake = async (redis) =>
  Number(await redis.get('stock')) > 0 && (await redis.decr('stock')) !== null;
const takeThenLook = async (redis) => (await redis.decr('stock')) >= 0;

const sale =
  (buy) =>
  async ({ lab, Connector }) => {
    lab.call('SET', 'stock', 1);
    const [ann, bob] = ['ann', 'bob'].map((connectionName) => new Redis({ Connector, connectionName }));
    const sold = await Promise.all([buy(ann), sleep(20).then(() => buy(bob))]);
    assert.equal(sold.filter(Boolean).length, 1, 'the last item was sold twice');
  };

test('looking first sells it twice', () =>
  assert.rejects(explore(sale(lookThenTake)), { name: 'RaceError', script: /get stock.*get stock.*decr/s }));

test('taking first does not', () => explore(sale(takeThenLook), { runs: 200 }));
