import { expect, onTestFinished, test } from 'vitest';
import { createLab } from '../support/engine.js';

const MEGABYTE = 1e6;
const OVER_DATA = /^OOM the keys take more than kvlab's limit of 1024 MB/;
const OVER_REPLY = /reply is over kvlab's limit of 513 MB/;

async function openLab() {
  const lab = await createLab();
  onTestFinished(() => lab.close());
  return lab;
}

test('a transaction stops adding data at the limit, and makes its writes even if its reply is too long', async () => {
  const lab = await openLab();
  lab.call('MULTI');
  for (let index = 0; index < 10; index++) lab.call('SETRANGE', `big${index}`, 500 * MEGABYTE - 1, 'x');
  lab.call('STRLEN', 'big1');
  const replies = lab.call('EXEC').map((reply) => reply.message ?? reply);
  const [made, refused] = [500 * MEGABYTE, expect.stringMatching(OVER_DATA)];
  expect(replies).toEqual([made, made, ...Array(8).fill(refused), made]);
  expect(() => lab.call('COPY', 'big0', 'copy')).toThrow(OVER_DATA);

  lab.call('DEL', 'big1');
  lab.call('MULTI');
  for (let index = 0; index < 100; index++) lab.call('GETRANGE', 'big0', 0, 260 * MEGABYTE);
  lab.call('INCR', 'after');
  expect(() => lab.call('EXEC')).toThrow(OVER_REPLY);
  expect(lab.call('GET', 'after')).toBe('1');
});

test('data that has overshot the limit is replicated, and survives a crash', async () => {
  const lab = await openLab();
  lab.run(':repeat 1100 SETRANGE k$i 1000000 x');
  expect(() => lab.call('SET', 'more', 1)).toThrow(OVER_DATA);
  const keys = lab.call('DBSIZE');
  expect(lab.run('SAVE\n:crash\n:replica lag 1ms\n:failover').filter((step) => step.error)).toEqual([]);
  expect(lab.call('DBSIZE')).toBe(keys);
});

test.each([
  { add: (name, bytes) => ['SADD', 'k', bytes], take: ['SPOP', 'k', 2], count: 'SCARD' },
  {
    add: (name, bytes) => ['HSET', 'k', name, bytes],
    take: ['HGETDEL', 'k', 'FIELDS', 2, 1, 2],
    count: 'HLEN',
  },
])('$take.0 removes nothing if its reply is too long', async ({ add, take, count }) => {
  const lab = await openLab();
  const bytes = new Uint8Array(270 * MEGABYTE);
  for (const name of [1, 2]) lab.call(...add(name, bytes.fill(name, 0, 1)));
  expect(() => lab.call(...take)).toThrow(OVER_REPLY);
  expect(lab.call(count, 'k')).toBe(2);
});

test('a glob matches with up to 1,000 stars, as on Redis, and may not take for ever', async () => {
  const lab = await openLab();
  const name = 'a'.repeat(100_000);
  lab.call('SET', name, 1);
  expect([1000, 1001].map((stars) => lab.call('KEYS', `${'**a'.repeat(stars)}*`).length)).toEqual([1, 0]);
  expect(lab.call('KEYS', `${'a*'.repeat(50_000)}b`)).toEqual([]);
  expect(lab.call('KEYS', `*${'a'.repeat(100)}`)).toEqual([name]);
  expect(() => lab.call('KEYS', `*[${'b'.repeat(10_000)}]`)).toThrow(/limit of 100000000 steps/);

  // The limit is for all names together.
  lab.run(':repeat 1000 SADD s m$i');
  expect(() => lab.call('SSCAN', 's', 0, 'COUNT', 1000, 'MATCH', `[${'b'.repeat(MEGABYTE)}]`)).toThrow(
    /steps/,
  );
});

test('SORT refuses to fetch too many values', async () => {
  const lab = await openLab();
  lab.run(':repeat 10001 RPUSH l $i');
  const patterns = Array(1000).fill(['GET', 'absent:*']).flat();
  expect(() => lab.call('SORT', 'l', ...patterns, 'STORE', 'l')).toThrow(/at most 10000000 values/);
  expect(lab.call('SORT', 'l', 'LIMIT', 0, 1, ...patterns)).toHaveLength(1000);
});

test('ten years pass with deadlines, a waiting client, the disk and a replica', async () => {
  const lab = await openLab();
  const steps = lab.run(`CONFIG SET appendonly yes save "1 1"
    :replica lag 200ms
    :repeat 1000 SET k$i v EX $i
    :repeat 1000 HSETEX h EX $i FIELDS 1 f$i v
    SET late v EX 300000000
    SET kept whole
    :client waiter
    BLPOP jobs 200000000
    :client main
    :advance 3650d
    :failover`);
  expect(steps.find(({ argv }) => argv[0] === 'BLPOP').text).toBe('(nil)');
  expect(lab.call('KEYS', '*')).toEqual(['kept']);
});
