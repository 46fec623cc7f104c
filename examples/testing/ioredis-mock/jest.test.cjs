// npx jest --rootDir examples/testing/ioredis-mock --testRegex jest.test
const { afterEach, expect, test } = require('@jest/globals');
/* global jest */

jest.mock('ioredis', () => require('kvlab/ioredis'));

const Redis = require('ioredis');

afterEach(() => jest.useRealTimers());

test('clients of one address share their data', async () => {
  const seeded = new Redis({ data: { visits: 1, cart: { apple: 3 }, tags: new Set(['new']) } });
  expect(await seeded.hgetall('cart')).toEqual({ apple: '3' });
  expect(await new Redis('redis://localhost:6379').incr('visits')).toBe(2);
  expect(await seeded.duplicate().smembers('tags')).toEqual(['new']);
  expect(await new Redis('rediss://app:secret@cache.example:6380').get('visits')).toBe(null);
});

test('keys expire with fake timers', async () => {
  jest.useFakeTimers();
  const redis = new Redis();
  await redis.set('otp', '4821', 'EX', 60);
  jest.advanceTimersByTime(60_001);
  expect(await redis.get('otp')).toBe(null);
});

test('errors are those of a real server', async () => {
  const redis = new Redis();
  await redis.set('name', 'Kim');
  await expect(redis.lpush('name', 'x')).rejects.toBeInstanceOf(Redis.ReplyError);
});
