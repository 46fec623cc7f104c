import { expect, test } from 'vitest';
import { firstDifference } from '../support/side-by-side.js';
import { Random } from './random.js';

// MEMORY USAGE counts each node, so it differs as soon as one is filled, split or merged differently.
function edits(random, lengths) {
  const element = () => {
    const number = String(random.between(0, 30));
    return random.chance(0.2) ? number : number.padEnd(lengths[number % lengths.length], 'x');
  };
  const end = () => random.pick(['LEFT', 'RIGHT']);
  const insert = () => ['LINSERT', 'l', random.pick(['BEFORE', 'AFTER']), element(), element()];
  const makers = [
    () => [random.pick(['LPUSH', 'RPUSH']), 'l', ...random.several(1, 3, element)],
    insert,
    insert,
    insert,
    () => ['LSET', 'l', random.between(-20, 20), element()],
    () => ['LREM', 'l', random.between(-2, 2), element()],
    () => ['LMOVE', 'l', 'l', end(), end()],
    () => ['LMPOP', 1, 'l', end(), 'COUNT', random.between(1, 3)],
    () => (random.chance(0.1) ? ['LTRIM', 'l', random.between(0, 9), random.between(-9, 12)] : insert()),
  ];
  return random.several(1500, 1500, () => random.pick(makers)());
}

const withLayout = (command) => [
  command,
  ['MEMORY', 'USAGE', 'l', 'SAMPLES', 0],
  ['OBJECT', 'ENCODING', 'l'],
];

test.each([
  [1, [3]],
  [4, [3, 70]],
  [5, [3, 3, 3, 3, 3000, 8193]],
  [-1, [3, 300, 700, 1300, 2030]],
  [-1, [3, 500, 500, 1000, 4081, 4096, 4097]],
  [-2, [3, 1000, 2000, 4090, 9000]],
  [-7, [3, 9000, 20_000]],
])('with list-max-listpack-size %i and lengths %j, nodes are as in Redis', async (size, lengths) => {
  const commands = [
    ['CONFIG', 'SET', 'list-max-listpack-size', size],
    ...edits(new Random(size), lengths).flatMap(withLayout),
    ['LRANGE', 'l', 0, -1],
  ];
  expect(await firstDifference(commands)).toBeNull();
});

test('a list follows a changing list-max-listpack-size as in Redis', async () => {
  const random = new Random(1);
  const reconfigure = () => ['CONFIG', 'SET', 'list-max-listpack-size', random.pick([-2, -1, 0, 2, 6, 40])];
  const commands = edits(random, [3, 3, 3, 900, 5000]).map((edit) =>
    random.chance(0.1) ? reconfigure() : edit,
  );
  expect(await firstDifference(commands.flatMap(withLayout))).toBeNull();
});
