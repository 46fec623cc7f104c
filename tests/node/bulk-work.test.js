// The short cuts that large inputs take must give what the plain way gives.
import { describe, expect, onTestFinished, test } from 'vitest';
import { createLab } from '../../dist/index.js';
import { kvlab } from '../support/cli.js';
import { range } from '../support/range.js';

async function labAfter(script = '') {
  const lab = await createLab();
  onTestFinished(() => lab.close());
  lab.run(script);
  return lab;
}

describe('a long bitmap', () => {
  const BYTES = 700;
  const noise = (length, seed) =>
    Uint8Array.from({ length }, (_, at) => Math.imul(at + seed, 0x9e3779b1) >>> 13);
  const bitsOf = (bytes) => [...bytes].flatMap((byte) => range(8, (bit) => (byte >> (7 - bit)) & 1));
  const EDGES = [0, 1, 7, 8, 63, 64, 1023, 1024, 1025, 1087, 1088, 2047, 2048, 2112, 5598, 5599];
  const RANGES = EDGES.flatMap((first) => EDGES.filter((last) => last >= first).map((last) => [first, last]));

  test('is counted between any two bits', async () => {
    const lab = await labAfter();
    const bytes = noise(BYTES, 1);
    const bits = bitsOf(bytes);
    lab.call('SET', 'k', bytes);
    expect(RANGES.map(([first, last]) => lab.call('BITCOUNT', 'k', first, last, 'BIT'))).toEqual(
      RANGES.map(([first, last]) => bits.slice(first, last + 1).filter(Boolean).length),
    );
  });

  test.each([0, 1])('is searched for its only %i', async (bit) => {
    const lab = await labAfter();
    for (const place of EDGES) {
      lab.call('SET', 'k', new Uint8Array(BYTES).fill(bit ? 0 : 255));
      lab.call('SETBIT', 'k', place, bit);
      expect(RANGES.map(([first, last]) => lab.call('BITPOS', 'k', bit, first, last, 'BIT'))).toEqual(
        RANGES.map(([first, last]) => (first <= place && place <= last ? place : -1)),
      );
    }
  });

  test.each([
    ['AND', (a, b, c) => a & b & c],
    ['OR', (a, b, c) => a | b | c],
    ['XOR', (a, b, c) => a ^ b ^ c],
    ['DIFF', (a, b, c) => a & ~(b | c)],
    ['DIFF1', (a, b, c) => ~a & (b | c)],
    ['ANDOR', (a, b, c) => a & (b | c)],
    ['ONE', (a, b, c) => (a ^ b ^ c) & ~(a & b & c)],
  ])('is combined by %s with shorter ones', async (operator, combine) => {
    const lab = await labAfter();
    const sources = [noise(333, 1), noise(BYTES, 1000), noise(70, 5000)];
    lab.call('MSET', ...sources.flatMap((bytes, key) => [key, bytes]));
    lab.call('BITOP', operator, 'result', 0, 1, 2);
    expect([...lab.callBuffer('GET', 'result')]).toEqual(
      range(BYTES, (at) => combine(...sources.map((bytes) => bytes[at] ?? 0)) & 255),
    );
  });
});

test('pages that are read ahead follow a change, a swap and a deletion', async () => {
  const lab = await labAfter(
    ':repeat 3000 HSET k f$i old\nSELECT 1\n:repeat 3000 HSET k f$i other\nSELECT 0',
  );
  const page = (offset) => lab.inspect('k', { offset, limit: 10 }).items;
  const names = range(300, (index) => page(10 * index))
    .flat()
    .map(({ name }) => name);
  expect(names).toEqual(lab.call('HKEYS', 'k'));
  for (const [change, value] of [
    [':repeat 3000 HSET k f$i new', 'new'],
    ['SWAPDB 0 1', 'other'],
    ['DEL k', undefined],
  ]) {
    page(2000);
    page(2010);
    lab.run(change);
    expect(page(2020)[0]?.value).toBe(value);
  }
});

test('avg_ttl is the mean over the keys that are alive', async () => {
  const lab = await labAfter(
    'SET a 1 PX 10\nSET b 1 PX 1050\nSET c 1 PX 9\nPEXPIRE c 3050\nSET d 1 EX 9\nPERSIST d\n:advance 50ms',
  );
  expect(lab.call('INFO', 'keyspace')).toContain('expires=3,avg_ttl=2000');
  lab.run('FLUSHALL\nSET a 1 PX 70');
  expect(lab.call('INFO', 'keyspace')).toContain('expires=1,avg_ttl=70');
});

describe('a long message', () => {
  const [first, second] = ['a', 'b'].map((letter) => `${'x'.repeat(500_000)}${letter}`);

  test('is held once, keeps its place among short ones, and gives each listener its own bytes', async () => {
    const lab = await labAfter();
    const heard = range(100, () => []);
    for (const ends of heard) {
      const client = lab.connect();
      client.onMessage(({ text, bytes }) => {
        ends.push(`${text.length} ${text.at(-1)} ${String.fromCharCode(bytes.at(-1))}`);
        bytes.fill(0);
      });
      await client.call('SUBSCRIBE', 'news');
    }
    lab.call(
      'EVAL',
      "for _, text in ipairs(ARGV) do redis.call('PUBLISH', 'news', text) end",
      0,
      's',
      first,
      't',
      second,
    );
    lab.call('PUBLISH', 'news', first);
    lab.call('PUBLISH', 'news', second);
    const [a, b] = ['500001 a a', '500001 b b'];
    expect(heard).toEqual(range(100, () => ['1 s s', a, '1 t t', b, a, b]));
    expect(lab.snapshot().byteLength).toBeLessThan(20e6);
  });
});

test('kvlab run prints the same in batches as step by step', async () => {
  const input = `${range(9000, (index) => `SET k${index} v\nGET k${index}`).join('\n')}
    :client ann\nSUBSCRIBE news\n:client bob\nBLPOP q 0\n:client main\nPUBLISH news hi\nRPUSH q job
    EVAL "redis.log(redis.LOG_WARNING, 'note') return 1" 0\nSET "open\nNOSUCH\n:repeat 3 INCR n\nHELP hlen\nBLPOP none 0\nPING`;
  const inBatches = await kvlab(['run'], { input });
  expect(inBatches.stdout).toContain('2) "job"');
  expect(inBatches.stderr).toContain('note');
  expect(inBatches).toEqual(await kvlab(['run', '--max-work', '1000000'], { input }));
});
