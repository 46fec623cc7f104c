// npx jest --rootDir examples/testing/jest
// ioredis with no socket, and a lab that follows Jest's fake timers.
const { afterAll, afterEach, beforeAll, beforeEach, expect, test } = require('@jest/globals');
const Redis = require('ioredis');
const { createLab } = require('kvlab');
const { ioredisConnector } = require('kvlab/node');
/* global jest */

const MINUTE = 60_000;
let lab, redis, fixture;

const tryLock = async (owner) => (await redis.set('lock:report', owner, 'PX', 30 * MINUTE, 'NX')) === 'OK';

beforeAll(async () => {
  lab = await createLab({ clock: 'system' });
  lab.call('HSET', 'stock', 'apple', 3);
  fixture = lab.snapshot();
  redis = new Redis({ Connector: ioredisConnector(lab) });
});

beforeEach(() => {
  // ioredis emits its events through process.nextTick.
  jest.useFakeTimers({ doNotFake: ['nextTick'] });
  lab.restore(fixture);
});

afterEach(() => jest.useRealTimers());

afterAll(() => {
  redis.disconnect();
  lab.close();
});

test('a lock expires after 30 minutes', async () => {
  expect(await tryLock('ann')).toBe(true);
  jest.advanceTimersByTime(29 * MINUTE);
  expect(await tryLock('bob')).toBe(false);
  jest.advanceTimersByTime(MINUTE + 1);
  expect(await tryLock('bob')).toBe(true);
});

test.each(['first', 'second'])('the %s test starts from the fixture', async () => {
  expect(await tryLock('ann')).toBe(true);
  expect(await redis.hincrby('stock', 'apple', -1)).toBe(2);
});
