// The same calls, by a program's client and by the real ioredis.
import Redis from 'ioredis';
import { expect, test } from 'vitest';
import { startReference } from '../support/reference.js';
import { run } from './support.js';

async function calls(redis, other) {
  const failure = (error) => `${error.name}: ${error.message}`;
  const shown = (results) => results?.map(([error, result]) => (error ? failure(error) : result)) ?? null;
  const results = [
    await redis.set('a', 1, 'EX', 100),
    await redis.mset({ b: 2, c: null }),
    await redis.mget(['a', 'b'], 'c', 'd'),
    await redis.hset('h', new Map([['x', 1.5]])),
    await redis.hset('h', { y: 'é' }),
    await redis.hgetall('h'),
    await redis.hgetall('none'),
    await redis.zadd('z', 1, 'm'),
    await redis.zrange('z', 0, -1, 'WITHSCORES'),
    await redis.call('INCRBY', 'big', '9007199254740993'),
    await redis.lpush('a', 1).catch(failure),
    await redis.eval('return {KEYS[1], ARGV[1], 3}', 1, 'k', 'v'),
    await redis.config('GET', 'maxmemory'),
    shown(await redis.pipeline().incr('a').lpush('a', 1).hgetall('h').exec()),
    shown(await redis.multi().incr('a').lpush('a', 1).hgetall('h').exec()),
    shown(await redis.multi([['get', 'a']]).exec()),
    shown(await redis.pipeline().exec()),
    await redis.multi().get().exec().catch(failure),
    [await redis.multi({ pipeline: false }), await redis.get('a'), shown(await redis.exec())],
  ];
  await redis.watch('a');
  await other.incr('a');
  results.push(await redis.multi().get('a').exec());
  redis.defineCommand('twice', { numberOfKeys: 1, lua: "return 2 * redis.call('GET', KEYS[1])" });
  results.push(await redis.twice('a'), shown(await redis.pipeline().twice('a').exec()));
  const heard = new Promise((resolve) => other.once('message', (...args) => resolve(args)));
  results.push(await other.subscribe('one', 'two'), await redis.publish('two', 'hi'), await heard);
  results.push(await redis.quit(), await other.quit(), await redis.get('a').catch(failure));
  return results;
}

test("a program's client gives what ioredis gives on the real server", async ({ onTestFinished }) => {
  const reference = await startReference();
  onTestFinished(() => reference.stop());
  const connect = () => new Redis({ port: reference.port, protocol: 2 });
  const expected = await calls(connect(), connect());
  const { output, failure } = await run(`console.log(await (${calls})(connect(), connect()));`);
  expect(failure).toBeNull();
  expect(JSON.parse(output[0])).toEqual(expected);
});
