import { expect, test } from 'vitest';
import { firstDifference } from '../support/side-by-side.js';
import { Random } from './random.js';

const ROUNDS = Number(process.env.SCORE_TEXT_ROUNDS ?? 10_000);

const fromBits = (bits) => new Float64Array(new BigUint64Array([bits]).buffer)[0];
const toBits = (number) => new BigUint64Array(new Float64Array([number]).buffer)[0];
const withNeighbours = (number) => [-1n, 0n, 1n].map((step) => fromBits(toBits(number) + step));
const from = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** Stores the numbers as scores, a hundred at a time, and reads them back. */
function printing(numbers) {
  return from(0, Math.ceil(numbers.length / 100) - 1).flatMap((batch) => {
    const scores = numbers.slice(batch * 100, batch * 100 + 100);
    return [
      ['ZADD', 'z', ...scores.flatMap((score, index) => [score, index])],
      ['ZMSCORE', 'z', ...scores.keys()],
    ];
  });
}

test('doubles of every magnitude print as in Redis', async () => {
  const random = new Random(1);
  const half = () => BigInt(random.between(0, 2 ** 32 - 1));
  const digits = () => random.several(1, 17, () => random.between(0, 9)).join('');
  const numbers = random.several(ROUNDS, ROUNDS, () => [
    fromBits((half() << 32n) | half()),
    fromBits(half() << BigInt(random.between(0, 20))),
    Number(`${digits()}e${random.between(-25, 25)}`),
    Number(`-${digits()}e${random.between(-320, 290)}`),
  ]);
  expect(await firstDifference(printing(numbers.flat().filter(Number.isFinite)))).toBeNull();
});

test('powers of two and of ten, and their neighbours, print as in Redis', async () => {
  const powers = [
    ...from(-1074, 1023).map((power) => 2 ** power),
    ...from(-323, 308).map((power) => Number(`1e${power}`)),
  ];
  expect(await firstDifference(printing([...powers.flatMap(withNeighbours), Number.MAX_VALUE]))).toBeNull();
});

test('scores and bounds are read as in Redis', async () => {
  const random = new Random(2);
  const pieces = [
    ...'+-.eEpx0019 \t\0(f,_',
    ...['0x', '0X1', 'inf', 'INFINITY', 'nan', 'e308', 'e309', 'e-323', 'e-324', 'p1024', 'p-1074', 'p-1075'],
    ...['2.4703282292062328', '1.7976931348623159', '9007199254740993', '0'.repeat(400), '7'.repeat(30)],
  ];
  const texts = random.several(ROUNDS, ROUNDS, () =>
    random.several(0, 4, () => random.pick(pieces)).join(''),
  );
  const commands = texts.flatMap((text) => [
    ['ZINCRBY', 'once', text, 'm'],
    ['ZREM', 'once', 'm'],
    ['ZCOUNT', 'ladder', text, 'inf'],
  ]);
  const ladder = ['-inf', -1e308, -1, 0, 5e-324, 0.5, 1, 9, 16, 1e20, 1e308, 'inf'];
  expect(
    await firstDifference([['ZADD', 'ladder', ...ladder.flatMap((score) => [score, score])], ...commands]),
  ).toBeNull();
});
