import { afterEach, describe, expect, test, vi } from 'vitest';
import { openLab, rawClient, servedLab } from './support.js';

afterEach(() => vi.useRealTimers());

const FIXTURE = `
CONFIG SET hash-max-listpack-entries 4
:repeat 1030 HSET rehashing f$i v
:repeat 300 ZADD ranks $i m$i
:repeat 300 SADD members m$i
:repeat 3000 RPUSH list element-$i
HSET fields a 1 b 2
HEXPIRE fields 60 FIELDS 1 a
SET grown a
APPEND grown bc
SET otp 1 EX 300
:repeat 5 XADD events * n $i
XGROUP CREATE events readers 0
XREADGROUP GROUP readers ann COUNT 2 STREAMS events >
EVAL "return math.random(1000000)" 0
FUNCTION LOAD <<LUA
#!lua name=counter
local count = 0
redis.register_function('next', function() count = count + 1 return count end)
LUA
FCALL next 0
SELECT 9
SET elsewhere 1
SELECT 0
:advance 10s`;

const QUESTIONS = `
TIME
KEYS *
CONFIG GET hash-max-listpack-entries
HSCAN rehashing 0
ZRANK ranks m200
SRANDMEMBER members 5
SPOP members 5
LINDEX list 1500
HPTTL fields FIELDS 2 a b
MEMORY USAGE grown
PTTL otp
XINFO STREAM events FULL
EVAL "return math.random(1000000)" 0
FCALL next 0
INFO
:advance 1h
HGETALL fields
EXISTS otp
SELECT 9
GET elsewhere`;

const DAMAGE = 'FLUSHALL\nSCRIPT FLUSH\nFUNCTION FLUSH\nCONFIG SET hash-max-listpack-entries 9\n:advance 1d';

test('a restored lab cannot be told from one that was left alone, down to the work it counts', async () => {
  const [untouched, lab, other] = await Promise.all([openLab(), openLab(), openLab({ seed: 7, now: 0 })]);
  expect(untouched.run(FIXTURE).filter((step) => step.error)).toEqual([]);
  const expected = untouched.run(QUESTIONS);
  lab.run(FIXTURE);
  const fixture = lab.snapshot();
  expect(fixture.time).toBe(lab.clock.now());
  expect(lab.run(QUESTIONS)).toEqual(expected);

  for (const damage of [DAMAGE, ':reset', 'SETRANGE grows-memory 30000000 x', 'MULTI']) {
    lab.run(damage);
    lab.restore(fixture);
    expect(lab.run(QUESTIONS)).toEqual(expected);
  }
  lab.close();
  other.restore(fixture);
  expect(other.run(QUESTIONS)).toEqual(expected);
});

test('snapshots are independent, and a new lab grows to take a large one', async () => {
  const [lab, other] = [await openLab(), await openLab()];
  const empty = lab.snapshot();
  lab.call('SETRANGE', 'big', 30_000_000, 'x');
  const large = lab.snapshot();
  lab.restore(empty);
  other.restore(large);
  expect([lab.call('STRLEN', 'big'), other.call('GETRANGE', 'big', -1, -1)]).toEqual([0, 'x']);
  expect(large.byteLength).toBeGreaterThan(30_000_000);
  expect(lab.snapshot().byteLength).toBeLessThan(2 * empty.byteLength);
});

test('refuses what is no snapshot, and a closed lab', async () => {
  const lab = await openLab();
  const snapshot = lab.snapshot();
  for (const wrong of [undefined, 'a', { ...snapshot }]) expect(() => lab.restore(wrong)).toThrow(TypeError);
  lab.close();
  expect(() => lab.restore(snapshot)).toThrow('This lab is closed.');
  expect(() => lab.snapshot()).toThrow('This lab is closed.');
});

test('a system clock is back in step with Date.now()', async () => {
  vi.useFakeTimers({ now: 2e12 });
  const lab = await openLab({ clock: 'system' });
  lab.call('SET', 'otp', 1, 'EX', 300);
  const fixture = lab.snapshot();
  vi.advanceTimersByTime(3_600_000);
  lab.clock.advance('1d');
  vi.setSystemTime(2e12 + 5000);
  lab.restore(fixture);
  expect([lab.clock.now(), lab.call('TTL', 'otp')]).toEqual([2e12 + 5000, 295]);
});

describe('connections', () => {
  test('keep what they are now, and those of the snapshot do not come back', async () => {
    const lab = await openLab();
    const gone = lab.connect();
    gone.call('BLPOP', 'jobs', 0).catch(() => {});
    const fixture = lab.snapshot();
    gone.close();

    const [named, subscriber, queuing] = [lab.connect(), lab.connect(), lab.connect()];
    await Promise.all([named.call('SELECT', 3), named.call('CLIENT', 'SETNAME', 'ann')]);
    const id = await named.call('CLIENT', 'ID');
    const heard = [];
    subscriber.onMessage(({ text }) => heard.push(text));
    await subscriber.call('PSUBSCRIBE', 'n*');
    await Promise.all([queuing.call('MULTI'), queuing.call('INCR', 'n')]);

    lab.restore(fixture);
    expect(await named.call('CLIENT', 'INFO')).toMatch(new RegExp(`^id=${id} .* name=ann .* db=3 `));
    expect(await lab.connect().call('CLIENT', 'ID')).toBeGreaterThan(id + 2);
    lab.call('PUBLISH', 'news', 'still here');
    expect(heard).toEqual(['still here']);
    expect(await queuing.call('EXEC')).toEqual([1]);
    lab.call('RPUSH', 'jobs', 'one');
    expect(lab.call('LLEN', 'jobs')).toBe(1);
  });

  test('a wait ends as a timeout, a paused command runs, and a WATCH is broken', async () => {
    const lab = await openLab();
    lab.call('SET', 'k', 'fixture');
    const fixture = lab.snapshot();
    lab.call('SET', 'k', 'changed');
    const [worker, watcher, paused] = [lab.connect(), lab.connect(), lab.connect()];
    await watcher.call('WATCH', 'k');
    const calls = [worker.call('BLPOP', 'jobs', 0), worker.call('GET', 'k')];
    lab.call('CLIENT', 'PAUSE', 1000, 'WRITE');
    calls.push(paused.call('INCR', 'n'), paused.call('INCR', 'n'));
    lab.restore(fixture);
    expect(await Promise.all(calls)).toEqual([null, 'fixture', 1, 2]);
    expect(await Promise.all([watcher.call('MULTI'), watcher.call('EXEC')])).toEqual(['OK', null]);
  });

  test('a socket keeps its protocol and half a command', async () => {
    const { lab, server } = await servedLab();
    const fixture = lab.snapshot();
    const client = await rawClient(server);
    await client.call('HELLO', '3');
    client.write('HSET h f v\r\n*2\r\n$7\r\nHGET');
    await client.next();
    lab.restore(fixture);
    client.write('ALL\r\n$1\r\nh\r\n');
    const afterwards = await client.next();
    expect(afterwards).toEqual(await client.call('CONFIG', 'GET', 'no-such-parameter'));
    expect(afterwards).not.toEqual(await client.call('KEYS', '*'));
  });
});
