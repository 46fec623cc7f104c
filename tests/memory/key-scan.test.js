import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { referenceFolder } from '../../scripts/lib/toolchain.js';
import { printed, repliesOf, stepsOf } from '../support/engine.js';
import { withReference } from '../support/reference.js';
import { toLine } from '../support/resp.js';
import { range } from '../support/range.js';

/** No two keys of a type are equal in size: which of them wins a tie is left to chance. */
const DATA = [
  ...range(40, (i) => ['SET', `s:${i}`, 'x'.repeat(i === 7 ? 900 : i)]),
  ...range(3, (i) => ['HSET', `h\xff\n"\xd0\xbf${i}`, ...range(2 * i + 2, (n) => n)]),
  ['HSET', 'few but heavy', 'f', 'x'.repeat(60)],
  ...range(5, (i) => ['RPUSH', `l${i}`, ...range(300 * i + 1, (n) => `element ${n}`)]),
  ...range(2, (i) => ['SADD', `set${i}`, ...range(i + 9, (n) => n)]),
  ['ZADD', 'z', 1, 'a', 2, 'b'],
  ...range(12, (i) => ['XADD', `x${i % 5 ? 0 : 1}`, `${i + 1}-0`, 'f', 'v']),
].map(toLine);

/** Redis lists the types, and meets the keys, in an order that differs from run to run. */
function comparable(report) {
  const [progress, summary] = report.split('-------- summary -------');
  const found = progress.split('\n').filter((line) => line.startsWith('['));
  for (const line of found) expect(line).toMatch(/^\[\d\d\.\d\d%\] Biggest /);
  const lastOfEachType = new Map(found.map((line) => [line.split(' ')[2], line.slice(9)]));
  return {
    found: [...lastOfEachType.values()].sort(),
    summary: summary.split('\n\n').map((block) => block.split('\n').sort()),
  };
}

test.each([
  ['an empty database', []],
  ['one empty string', ['SET e ""']],
  ['keys of every type', DATA],
])(':bigkeys and :memkeys print what redis-cli prints for %s', (_name, lines) =>
  withReference(async (reference) => {
    const script = ['SET elsewhere 1', 'SELECT 3', ...lines].join('\n');
    reference.cli(script);
    const cli = join(await referenceFolder(), 'redis-cli');
    for (const name of ['bigkeys', 'memkeys']) {
      const real = execFileSync(cli, ['-p', reference.port, '-n', 3, `--${name}`], { encoding: 'latin1' });
      const ours = printed(stepsOf(`${script}\n:${name}`, { escape: true }).slice(-1));
      expect(comparable(ours)).toEqual(comparable(real));
    }
  }),
);

test('they leave the lab as it was, and pass over expired keys', () => {
  const setup = [
    'DEBUG SET-ACTIVE-EXPIRE 0',
    'SET ghost "the longest string" EX 1',
    ':advance 1m',
    ':repeat 513 SET k$i v',
    ':repeat 1025 HSET h f$i v',
    ':advance 5s',
  ];
  const probes = ['INFO all', 'OBJECT IDLETIME h', 'MEMORY USAGE h', 'RANDOMKEY', 'SCAN 0', 'CLIENT LIST'];
  const scanned = repliesOf([...setup, ':bigkeys', ':MEMKEYS', ...probes].join('\n'));
  for (const report of scanned.splice(-probes.length - 2, 2)) {
    expect(report).toContain('Sampled 514 keys');
    expect(report).not.toContain('ghost');
  }
  expect(scanned).toEqual(repliesOf([...setup, ...probes].join('\n')));
});

test('they take no arguments, and keep UTF-8 readable', () => {
  const [, report, refusal] = stepsOf('SET ключ v\n:bigkeys\n:memkeys 5');
  expect(report).toMatchObject({ kind: 'directive', argv: [':bigkeys'], error: false });
  expect(report.text).toContain('Biggest string found "ключ" has 1 bytes');
  expect(refusal).toMatchObject({ kind: 'invalid', diagnostics: [{ id: 'directive-arguments' }] });
});
