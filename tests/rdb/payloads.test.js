// DUMP, RESTORE, their FUNCTION twins and DEBUG RELOAD, beside Redis 8.8.0.
import { beforeEach, expect, test } from 'vitest';
import { Random } from '../differential/random.js';
import { range } from '../support/range.js';
import { firstDifference } from '../support/side-by-side.js';
import { BASIC, BORDER_SIZES, EVERYTHING, library } from './datasets.js';
import { fixed, payload, string } from './format.js';
import { OLD_FORMS } from './old-forms.js';
import { contentsOf, openLab, sharedReference } from './support.js';

const real = sharedReference();
beforeEach(() => real.clear());

const dumpsOf = async ({ ask }) =>
  Promise.all((await ask('KEYS', '*')).sort().map(async (key) => [key, await ask('DUMP', key)]));

test.each(['Redis', 'the lab'])('what %s dumps is restored alike on both sides', async (name) => {
  const lab = openLab();
  const source = name === 'Redis' ? real : lab;
  await source.run(EVERYTHING);
  const restores = (await dumpsOf(source)).map(([key, dump]) => ['RESTORE', key, 0, dump]);
  restores.push(['FUNCTION', 'RESTORE', await source.ask('FUNCTION', 'DUMP'), 'FLUSH']);
  for (const side of [lab, real]) await side.run([['FLUSHALL'], ...restores]);
  expect(await contentsOf(lab)).toEqual(await contentsOf(real));
});

test.each(['yes', 'no'])('DUMP gives the same bytes, with rdbcompression %s', async (compression) => {
  const lab = openLab();
  const random = new Random(1);
  const word = () => random.pick(['a', 'ab', 'abc', 'the ', 'x'.repeat(18), String(random.between(0, 9999))]);
  const texts = range(300, (i) => ['SET', `text:${i}`, random.several(3, 40, word).join('')]);
  // Tables are dumped in their own order, and groups with their times.
  const byChance = /^(set:(wide|integers|big)|hash:(wide|big)|shrunk:set|stream)$/;
  const commands = [['CONFIG', 'SET', 'rdbcompression', compression], ...BASIC, ...BORDER_SIZES, ...texts];
  for (const side of [lab, real]) await side.run(commands);
  const [ours, theirs] = await Promise.all([lab, real].map(dumpsOf));
  await real.run([['CONFIG', 'SET', 'rdbcompression', 'yes']]);
  const differing = ours.filter(([key, dump], i) => !byChance.test(key) && dump !== theirs[i][1]);
  expect(differing.map(([key]) => key)).toEqual([]);
});

test.each(Object.entries(OLD_FORMS))('%s is restored as in Redis', async (_name, [type, body]) => {
  const lab = openLab();
  for (const side of [lab, real]) await side.run([['RESTORE', 'k', 0, payload(type, body)]]);
  expect(await contentsOf(lab)).toEqual(await contentsOf(real));
});

test("RESTORE's options and errors", async () => {
  const value = payload(0, string('v'));
  const restore = (...words) => [
    ['RESTORE', 'k', ...words],
    ['PEXPIRETIME', 'k'],
    ['DEL', 'k'],
  ];
  const commands = [
    ['DUMP', 'absent'],
    ...[
      ['x'],
      [-1],
      ['9223372036854775807'],
      ['9223372036854775807', 'ABSTTL'],
      [5, 'ABSTTL'],
      [4e12, 'absttl'],
    ].flatMap(([ttl, ...rest]) => restore(ttl, value, ...rest)),
    ...[
      'IDLETIME',
      'IDLETIME -1',
      'IDLETIME x',
      'IDLETIME 1 FREQ 1',
      'FREQ 1 IDLETIME 1',
      'FREQ 256',
      'FREQ -1',
      'FREQ 1 FREQ 2',
      'OTHER',
    ].flatMap((options) => restore(0, value, ...options.split(' '))),
    ...[
      '',
      value.slice(-9),
      value.slice(-10),
      `${value.slice(0, -1)}\x01`,
      `\x00\x01v${fixed(15, 2)}${fixed(0, 8)}`,
      `\x00\x01v${fixed(80, 2)}${fixed(0, 8)}`,
      payload(0, `${string('v')}and more`),
      payload(0, '\x30v'),
      payload(8, ''),
      payload(99, ''),
      ...[1, 2, 4, 5, 18].map((type) => payload(type, '\x00')),
      payload(2, `\x02${string('a')}${string('a')}`),
    ].flatMap((bad) => restore(0, bad)),
    ['SET', 'k', 'old'],
    ['RESTORE', 'k', 'x', 'x'],
    ['RESTORE', 'k', 0, 'x', 'REPLACE'],
    ['GET', 'k'],
    ...restore(1, value, 'REPLACE', 'ABSTTL'),
  ];
  expect(await firstDifference(commands)).toBeNull();
});

test("FUNCTION RESTORE's policies and errors", async () => {
  const stored = (...sources) => payload(0xf5, sources.map(string).join('\xf5'));
  const attempts = [
    stored(library('b')),
    stored(library('a', 'g')),
    stored(library('b', 'f')),
    stored(library('a', 'g'), library('b', 'f')),
    stored(library('b'), library('b')),
    stored(library('b'), '#!lua name=c\nnonsense('),
    stored('no head'),
    payload(0xf5, '\x30a'),
    payload(0xf6, ''),
    payload(0, string('v')),
    payload(0, '').slice(1),
    'x',
  ];
  const commands = attempts.flatMap((attempt) =>
    [[], ['append'], ['REPLACE'], ['FLUSH'], ['OTHER'], ['FLUSH', 'FLUSH']].flatMap((policy) => [
      ['FUNCTION', 'FLUSH'],
      ['FUNCTION', 'LOAD', library('a', 'f')],
      ['FUNCTION', 'RESTORE', attempt, ...policy],
      ...['f', 'g', 'b'].map((name) => ['FCALL', name, 0]),
    ]),
  );
  const dumps = [
    ['FUNCTION', 'DUMP'],
    ['FUNCTION', 'LOAD', library('a')],
    ['FUNCTION', 'DUMP'],
  ];
  expect(await firstDifference([...dumps, ...commands])).toBeNull();
});

test('DEBUG RELOAD makes shrunken keys compact, and keeps the digest', async () => {
  const shrunk = ['zset', 'hash', 'set'].map((type) => ['OBJECT', 'ENCODING', `shrunk:${type}`]);
  const commands = ['', 'merge NOFLUSH', 'OTHER'].flatMap((options) => [
    ...shrunk,
    ['DEBUG', 'RELOAD', ...options.split(' ').filter(Boolean)],
    ['DEBUG', 'DIGEST'],
    ['FCALL', 'first', 0],
  ]);
  expect(await firstDifference([['DEBUG', 'DIGEST'], ...BASIC, ...commands])).toBeNull();
});
