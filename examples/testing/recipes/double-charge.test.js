// node --test examples/testing/recipes/double-charge.test.js
// When a connection drops, ioredis sends again whatever had no reply. The server may have run it already.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import Redis from 'ioredis';
import { createLab } from 'kvlab';
import { ioredisConnector } from 'kvlab/node';

const CHARGE_ONCE = `
  if redis.call('SET', KEYS[2], 1, 'NX', 'EX', 86400) then redis.call('DECRBY', KEYS[1], ARGV[1]) end
  return redis.call('GET', KEYS[1])`;

/** The balance of 100 after `charge`, whose first reply is lost. */
async function balanceAfter(charge) {
  const lab = await createLab();
  const redis = new Redis({ Connector: ioredisConnector(lab) });
  await redis.set('balance', 100);
  lab.fault({ key: 'balance', times: 1, loseReply: true });
  await charge(redis);
  const balance = lab.call('GET', 'balance');
  redis.disconnect();
  lab.close();
  return balance;
}

test('a plain DECRBY charges twice', async () => {
  assert.equal(await balanceAfter((redis) => redis.decrby('balance', 30)), '40');
});

test('with a key for the payment, the retry changes nothing', async () => {
  assert.equal(
    await balanceAfter((redis) => redis.eval(CHARGE_ONCE, 2, 'balance', 'paid:order:1', 30)),
    '70',
  );
});
