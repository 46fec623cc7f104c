import { expect, test } from 'vitest';
import { firstDifference } from '../support/side-by-side.js';
import { Random } from './random.js';

const layoutOf = (key) => [
  ['MEMORY', 'USAGE', key],
  ['OBJECT', 'ENCODING', key],
];

test('a string of any length takes the memory that it takes in Redis', async () => {
  const lengths = [...Array(330).keys(), 1000, 4090, 4091, 20_000, 40_000, 70_000];
  const commands = lengths.flatMap((length) => {
    const text = 'x'.repeat(length);
    return [
      [['SET', 'k', text], ...layoutOf('k')],
      [['APPEND', 'k', 'y'], ...layoutOf('k')],
      [['SET', text, 'v'], ...layoutOf(text)],
      [['EXPIRE', text, 1000], ...layoutOf(text)],
    ].flat();
  });
  expect(await firstDifference(commands)).toBeNull();
});

test('a string grows in the steps that it does in Redis', async () => {
  const offsets = [0, 120, 125, 126, 250, 32_760, 32_764, 32_765, 65_529, 65_530, 1_048_570, 3_000_000];
  const commands = offsets.flatMap((offset) =>
    [
      ['DEL', 'k'],
      ['SET', 'k', 'v'],
      ['SETRANGE', 'k', offset >> 1, 'v'],
    ].flatMap((start) => [['DEL', 'k'], start, ['SETRANGE', 'k', offset, 'x'], ...layoutOf('k')]),
  );
  expect(await firstDifference(commands)).toBeNull();
});

test('edits, deadlines and overwrites leave the memory that they leave in Redis', async () => {
  const random = new Random(1);
  const key = () => random.pick(['k', 'session:1', 'k'.repeat(36)]);
  const value = () =>
    random.chance(0.4)
      ? random.between(-20_000, 20_000)
      : 'x'.repeat(random.between(0, random.pick([8, 50, 300])));
  const makers = [
    (name) => ['SET', name, value(), ...random.pick([[], ['KEEPTTL'], ['EX', 1000], ['XX'], ['GET']])],
    (name) => ['MSETEX', 1, name, value(), ...random.pick([[], ['KEEPTTL'], ['EX', 1000]])],
    (name) => ['GETSET', name, value()],
    (name) => ['APPEND', name, value()],
    (name) => ['SETRANGE', name, random.between(0, 60), value()],
    (name) => ['SETBIT', name, random.between(0, 400), 1],
    (name) => ['BITFIELD', name, 'SET', 'u8', random.between(0, 400), 49],
    (name) => ['BITOP', 'OR', name, key(), key()],
    (name) => ['INCRBY', name, random.pick([1, 9000, -9000])],
    (name) => ['INCRBYFLOAT', name, random.pick([1, 0.5, 1e35, 1e42, 1e45])],
    (name) => [
      'INCREX',
      name,
      ...random.pick([[], ['BYFLOAT', 1]]),
      ...random.pick([[], ['PERSIST'], ['EX', 1000]]),
    ],
    (name) => ['GETEX', name, ...random.pick([['PERSIST'], ['EX', 1000]])],
    (name) => ['EXPIRE', name, 1000],
    (name) => ['PERSIST', name],
    (name) => ['RENAME', key(), name],
    (name) => ['COPY', key(), name, 'REPLACE'],
    (name) => ['DEL', name],
  ];
  const names = random.several(10_000, 10_000, key);
  const commands = names.flatMap((name) => [random.pick(makers)(name), ...layoutOf(name)]);
  expect(await firstDifference(commands)).toBeNull();
});
