// npx vitest run --root examples/testing/ioredis-mock
import Redis, { Cluster } from 'ioredis';
import { labOf } from 'kvlab/ioredis';
import { expect, test, vi } from 'vitest';

vi.mock('ioredis', () => import('kvlab/ioredis'));

test('a client has a lab behind it, with a clock and faults', async () => {
  const redis = new Redis();
  const lab = await labOf(redis);
  await redis.set('otp', '4821', 'EX', 60);
  lab.clock.advance('61s');
  expect(await redis.get('otp')).toBe(null);
  lab.fault({ times: 1, error: 'LOADING Redis is loading the dataset in memory' });
  await expect(redis.get('otp')).rejects.toThrow('LOADING');
});

test('a cluster has the rules of a real one', async () => {
  const cluster = new Cluster(['redis://cache.example:7000']);
  await cluster.mset('{7}:cart', 1, '{7}:saved', 2);
  await expect(cluster.mget('cart', 'saved')).rejects.toThrow('CROSSSLOT');
  cluster.disconnect();
});
