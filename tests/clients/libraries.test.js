// Published packages, unmodified. Each scenario runs on the real server too, which shows that it expects the truth.
import { once } from 'node:events';
import { Queue, QueueEvents, Worker } from 'bullmq';
import Redis6 from 'ioredis';
import Redis5 from 'ioredis-5';
import { RateLimiterRedis } from 'rate-limiter-flexible';
import { createClient as createClient6 } from 'redis';
import { createClient as createClient5 } from 'redis-5';
import Redlock from 'redlock';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { ioredisConnector } from '../../dist/node.js';
import { startReference } from '../support/reference.js';
import { eventually, infoField, openLab, servedLab } from './support.js';

const reference = await startReference();
afterAll(() => reference.stop());

/** ioredis options for each way to a server. */
const WAYS = {
  'the real server': async () => {
    reference.cli('FLUSHALL\nSCRIPT FLUSH\n');
    return { host: '127.0.0.1', port: reference.port };
  },
  'a socket': async () => ({ host: '127.0.0.1', port: (await servedLab({ clock: 'system' })).port }),
  'the connector': async () => ({ Connector: ioredisConnector(await openLab({ clock: 'system' })) }),
};
const IOREDIS = { 5: Redis5, 6: Redis6 };
const NODE_REDIS = { 5: createClient5, 6: createClient6 };

function openIoredis(options, Redis = Redis6) {
  const redis = new Redis(options);
  onTestFinished(() => redis.disconnect());
  return redis;
}

describe.each(Object.keys(WAYS))('through %s', (way) => {
  test.each([5, 6])('ioredis %i', async (major) => {
    const options = { ...(await WAYS[way]()), db: 2, connectionName: 'app' };
    const [redis, other] = [1, 2].map(() => openIoredis(options, IOREDIS[major]));
    const bytes = Buffer.from([0, 255, 13, 10]);
    await redis.set(bytes, bytes);
    expect(await redis.getBuffer(bytes)).toEqual(bytes);
    expect(await redis.client('INFO')).toMatch(new RegExp(`name=app .* db=2 .* resp=${major - 3} `));
    await redis.hset('cart', { apple: 3 });
    expect(await redis.hgetall('cart')).toEqual({ apple: '3' });
    await expect(redis.incr('cart')).rejects.toThrow(/^WRONGTYPE/);
    expect(await redis.multi().zadd('z', 0.1, 'a').zincrby('z', 0.2, 'a').exec()).toEqual([
      [null, 1],
      [null, '0.30000000000000004'],
    ]);

    await redis.pipeline(Array.from({ length: 500 }, (_, index) => ['set', `k:${index}`, index])).exec();
    expect(new Set((await redis.scanStream({ match: 'k:*' }).toArray()).flat()).size).toBe(500);
    redis.defineCommand('take', { numberOfKeys: 1, lua: "return redis.call('GETDEL', KEYS[1])" });
    expect([await redis.take('k:7'), await redis.take('k:7')]).toEqual(['7', null]);

    await redis.watch('k:1');
    await other.incr('k:1');
    expect(await redis.multi().del('k:1').exec()).toBeNull();
    const [popped] = await Promise.all([other.blpop('jobs', 0), redis.rpush('jobs', 'one')]);
    expect(popped).toEqual(['jobs', 'one']);

    await other.psubscribe('n*');
    const [message] = await Promise.all([once(other, 'pmessage'), redis.publish('news', 'hello')]);
    expect(message).toEqual(['n*', 'news', 'hello']);
    await Promise.all([once(other, 'ready'), redis.client('KILL', 'TYPE', 'pubsub')]);
    await eventually(async () => expect(await redis.publish('news', 'again')).toBe(1));
    const [farewell] = await Promise.all([redis.quit(), once(redis, 'end')]);
    expect(farewell).toBe('OK');
  });

  test('BullMQ runs a delayed job, and retries one that fails', async () => {
    const connection = openIoredis({ ...(await WAYS[way]()), maxRetriesPerRequest: null });
    const runs = [];
    const work = async (job) => {
      runs.push(job.name);
      if (job.name === 'flaky' && job.attemptsMade === 0) throw new Error('try again');
      return { doubled: 2 * job.data.n, waited: Date.now() - job.timestamp >= job.opts.delay };
    };
    const queue = new Queue('mail', { connection });
    const events = new QueueEvents('mail', { connection, lastEventId: '0' });
    const worker = new Worker('mail', work, { connection });
    const jobs = [
      await queue.add('delayed', { n: 1 }, { delay: 150 }),
      await queue.add('flaky', { n: 2 }, { delay: 0, attempts: 2, backoff: { type: 'fixed', delay: 20 } }),
    ];
    expect(await Promise.all(jobs.map((job) => job.waitUntilFinished(events)))).toEqual([
      { doubled: 2, waited: true },
      { doubled: 4, waited: true },
    ]);
    expect(runs.sort()).toEqual(['delayed', 'flaky', 'flaky']);
    expect(await queue.getJobCounts('completed', 'failed', 'delayed')).toEqual({
      completed: 2,
      failed: 0,
      delayed: 0,
    });
    expect(await queue.getWorkersCount()).toBe(1);
    await Promise.all([worker.close(), events.close(), queue.close()]);
  });

  test('rate-limiter-flexible and redlock', async () => {
    const redis = openIoredis(await WAYS[way]());
    const limiter = new RateLimiterRedis({ storeClient: redis, points: 2, duration: 3600 });
    expect(await limiter.consume('ann')).toMatchObject({ remainingPoints: 1, isFirstInDuration: true });
    await limiter.consume('ann');
    await expect(limiter.consume('ann')).rejects.toMatchObject({ remainingPoints: 0, consumedPoints: 3 });

    const redlock = new Redlock([redis], { retryCount: 0 });
    const lock = await redlock.lock('report', 600_000);
    await expect(redlock.lock('report', 600_000)).rejects.toThrow(Redlock.LockError);
    await lock.extend(1_800_000);
    expect(await redis.pttl('report')).toBeGreaterThan(600_000);
    await lock.unlock();
    expect(await redis.exists('report')).toBe(0);
  });
});

describe.each(['the real server', 'a socket'])('through %s', (way) => {
  test.each([5, 6])('node-redis %i', async (major) => {
    const redis = await NODE_REDIS[major]({ socket: await WAYS[way](), database: 2 }).connect();
    const other = await redis.duplicate().connect();
    expect(await redis.clientInfo()).toMatchObject({ db: 2, resp: major - 3 });
    await redis.hSet('cart', { apple: 3 });
    expect({ ...(await redis.hGetAll('cart')) }).toEqual({ apple: '3' });
    await expect(redis.incr('cart')).rejects.toThrow(/^WRONGTYPE/);
    const scored = redis.multi().zAdd('z', { score: 1.5, value: 'a' }).zRangeWithScores('z', 0, -1);
    expect(await scored.exec()).toEqual([1, [{ score: 1.5, value: 'a' }]]);

    await Promise.all(Array.from({ length: 500 }, (_, index) => redis.set(`k:${index}`, String(index))));
    const found = new Set();
    for await (const keys of redis.scanIterator({ MATCH: 'k:*' })) keys.forEach((key) => found.add(key));
    expect(found.size).toBe(500);

    const [read] = await Promise.all([
      other.xRead({ key: 'events', id: '0' }, { BLOCK: 0 }),
      redis.xAdd('events', '1-1', { kind: 'click' }),
    ]);
    expect(JSON.stringify(read)).toMatch(/events.*1-1.*kind.*click/);
    const heard = [];
    await other.subscribe('news', (message) => heard.push(message));
    await redis.publish('news', 'hello');
    await eventually(() => expect(heard).toEqual(['hello']));
    await Promise.all([redis.close(), other.close()]);
  });
});

describe.each([5, 6])('the connector with ioredis %i', (major) => {
  const connect = (lab, options) =>
    openIoredis({ Connector: ioredisConnector(lab), ...options }, IOREDIS[major]);

  test('follows the lab’s clock, and a restore that takes its scripts away', async () => {
    const lab = await openLab();
    const fixture = lab.snapshot();
    const redis = connect(lab);
    const limiter = new RateLimiterRedis({ storeClient: redis, points: 1, duration: 3600 });
    const commands = [];
    lab.onStep((step) => commands.push(...step.innerCommands));
    for (const reset of [() => lab.clock.advance('1h1ms'), () => lab.restore(fixture), () => {}]) {
      await limiter.consume('ann');
      await expect(limiter.consume('ann')).rejects.toMatchObject({ msBeforeNext: 3_600_000 });
      reset();
    }
    expect(commands).toContain('INCRBY');
  });

  test('lets timers run between commands', async () => {
    const redis = connect(await openLab());
    let rang = false;
    await redis.ping();
    setTimeout(() => (rang = true));
    let calls = 0;
    while (!rang && calls < 100_000) calls = await redis.incr('calls');
    expect(rang).toBe(true);
  });

  test('ends when it disconnects, at any stage, and when the lab closes', async () => {
    const lab = await openLab();
    for (const stage of ['connecting', 'connect', 'ready']) {
      const redis = connect(lab);
      await once(redis, stage);
      redis.disconnect();
      await once(redis, 'end');
      expect(infoField(lab, 'connected_clients')).toBe(1);
    }
    const redis = connect(lab, { retryStrategy: () => 0 }).on('error', () => {});
    await redis.ping();
    lab.close();
    await expect(redis.ping()).rejects.toThrow('closed');
  });
});
