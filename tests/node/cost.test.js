import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { estimate, factor, TOLERANCE } from '../benchmarks/cost/estimates.js';
import { stepsOf } from '../support/engine.js';

const last = (script) => stepsOf(script).at(-1);
const HASH = ':repeat 2000 HSET h f$i v\n';

test("the estimate is within three times of the real server's recorded times", async () => {
  const measured = JSON.parse(
    readFileSync(new URL('../benchmarks/cost/measured.json', import.meta.url), 'utf8'),
  );
  const estimates = (await estimate({ sizes: [1000, 10_000] })).filter(({ isExtra }) => !isExtra);
  expect(estimates.length).toBeGreaterThan(50);
  expect(
    estimates.filter(({ name, n, micros }) => !(factor(micros, measured[name][n]) <= TOLERANCE)),
  ).toEqual([]);
});

test('SLOWLOG and INFO commandstats show the estimate', () => {
  const [step, log, info] = stepsOf(
    `${HASH}CONFIG SET slowlog-log-slower-than 50\nHGETALL h\nSLOWLOG GET\nINFO commandstats`,
  ).slice(-3);
  const logged = Number(/3\) \(integer\) (\d+)\s+4\) 1\) "HGETALL"/.exec(log.text)[1]);
  const counted = Number(/cmdstat_hgetall:calls=1,usec=(\d+)/.exec(info.text)[1]);
  for (const micros of [logged, counted]) expect(Math.abs(micros - step.micros)).toBeLessThanOrEqual(1);
});

describe('the background thread', () => {
  test.each([
    ['DEL h', 'UNLINK h'],
    ['FLUSHALL', 'FLUSHALL ASYNC'],
    ['FLUSHDB', 'CONFIG SET lazyfree-lazy-user-flush yes\nFLUSHDB'],
    ['DEL h', 'CONFIG SET lazyfree-lazy-user-del yes\nDEL h'],
    ['SET h v', 'CONFIG SET lazyfree-lazy-server-del yes\nSET h v'],
    ['SET a v\nRENAME a h', 'CONFIG SET lazyfree-lazy-server-del yes\nSET a v\nRENAME a h'],
    ['EXPIRE h 0', 'CONFIG SET lazyfree-lazy-expire yes\nEXPIRE h 0'],
    [
      'PEXPIRE h 1\n:advance 2ms\nTTL h',
      'CONFIG SET lazyfree-lazy-expire yes\nPEXPIRE h 1\n:advance 2ms\nTTL h',
    ],
  ])('takes the work of %j with %j', (eager, lazy) => {
    const [before, after] = [last(HASH + eager), last(HASH + lazy)];
    expect(before.backgroundWork).toBe(0);
    expect(after.backgroundWork).toBeGreaterThanOrEqual(2000);
    expect(after.work + after.backgroundWork).toBe(before.work);
    expect(after.micros).toBeLessThan(before.micros / 4);
  });

  test('is not given a small value, nor a flush that says SYNC', () => {
    expect(last('HSET h f v\nUNLINK h').backgroundWork).toBe(0);
    expect(last(`${HASH}CONFIG SET lazyfree-lazy-user-flush yes\nFLUSHALL SYNC`).backgroundWork).toBe(0);
  });
});

describe('a hidden scan', () => {
  const small = ':repeat 100 HSET h f$i v\n:repeat 100 SADD s m$i\n:repeat 100 ZADD z $i m$i\n';

  test.each([
    ['HGET h f100', 200],
    ['HGET h absent', 200],
    ['HGET h f10', 20],
    ['HSCAN h 0 COUNT 1', 200],
    ['SISMEMBER s m70', 70],
    ['ZSCORE z m100', 200],
  ])('is shown for %s on a listpack', (line, entries) => {
    expect(last(small + line)).toMatchObject({
      complexity: 'O(1)',
      hiddenScan: { encoding: 'listpack', entries },
    });
  });

  test.each([
    ...['HGETALL h', 'HLEN h', 'SINTER s s', 'ZRANGE z 0 -1', 'DEL h', 'GET h'],
    ':repeat 512 HSET full f$i v\nHSET full last v',
    ...[`${HASH}HGET h f100`, 'SADD i 1 2 3\nSISMEMBER i 3', 'RPUSH l a b c\nLINDEX l 1'],
  ])('is not shown for %j', (lines) => expect(last(small + lines).hiddenScan).toBeNull());
});

test('a queued command has not run, and EXEC and EVAL have the work of what they ran', () => {
  const [alone, , queued, , exec, script] = stepsOf(
    `${HASH}HGETALL h\nMULTI\nHGETALL h\nSETNX h v\nEXEC\nEVAL "return #redis.call('HGETALL', 'h')" 0`,
  ).slice(1);
  expect(queued).toMatchObject({ text: 'QUEUED', complexity: '', sizes: [], work: 0, micros: 0, advice: [] });
  for (const outer of [exec, script]) {
    expect(outer.work).toBeGreaterThanOrEqual(2000);
    expect(outer.micros).toBeGreaterThan(alone.micros * 0.99);
  }
});

test("time that is no work still counts: Lua's instructions and DEBUG SLEEP", () => {
  const loop = last('EVAL "for i = 1, 100000 do end" 0');
  expect(loop.work).toBe(0);
  expect(loop.micros).toBeGreaterThan(50);
  expect(Math.round(last('DEBUG SLEEP 0.5').micros / 1000)).toBe(500);
});
