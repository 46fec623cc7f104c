// node --test examples/testing/node-test/lock.test.js
// ioredis over a socket, and a manual clock, which needs no fake timers.
import assert from 'node:assert/strict';
import { after, beforeEach, describe, test } from 'node:test';
import Redis from 'ioredis';
import { createLab } from 'kvlab';
import { listen } from 'kvlab/node';

const MINUTE = 60_000;

const lab = await createLab();
lab.call('HSET', 'stock', 'apple', 3);
const fixture = lab.snapshot();
const { url } = await listen(lab);
const redis = new Redis(url);

const tryLock = async (owner) => (await redis.set('lock:report', owner, 'PX', 30 * MINUTE, 'NX')) === 'OK';

describe('a report lock', () => {
  beforeEach(() => lab.restore(fixture));

  after(() => {
    redis.disconnect();
    lab.close();
  });

  test('expires after 30 minutes', async () => {
    assert.equal(await tryLock('ann'), true);
    lab.clock.advance('29m');
    assert.equal(await tryLock('bob'), false);
    lab.clock.advance('1m1ms');
    assert.equal(await tryLock('bob'), true);
  });

  for (const which of ['first', 'second']) {
    test(`the ${which} test starts from the fixture`, async () => {
      assert.equal(await tryLock('ann'), true);
      assert.equal(await redis.hincrby('stock', 'apple', -1), 2);
    });
  }
});
