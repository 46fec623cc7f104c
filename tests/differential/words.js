// Arguments for the placeholders that groups share. A pool is an array, or a function of a Random.

export const INT64_MAX = '9223372036854775807';
export const INT64_MIN = '-9223372036854775808';

/** Now and then any argument is one of these. */
export const EDGES = [
  ...['', ' ', '0', '-0', '1', '-1', '+1', '01', '1.5', ' 1', '1 ', '1e2', '0x10', 'inf', '-inf', 'nan', 'x'],
  ...['*', '-', '+', '(', '[', '$', '\xff\xfe', 'a\0b', '2147483648', '4294967296', '-2147483649'],
  ...[INT64_MAX, INT64_MIN, '9223372036854775808', '18446744073709551615', '18446744073709551616'],
];

const SHORT_TEXTS = ['a', 'b', 'c', 'd', 'e', 'f', 'ab', 'abc', 'B', '', 'a b', '\xd1\x8f', '\0', '\xff'];
const INTEGERS = [
  '0',
  '1',
  '2',
  '3',
  '-1',
  '127',
  '128',
  '-4097',
  '32768',
  '8388608',
  '2147483648',
  INT64_MIN,
];

/** What a collection might hold: few enough to collide, with lengths on both sides of the thresholds. */
export function element(random) {
  if (random.chance(0.06))
    return random.pick('xyz').repeat(random.pick([8, 9, 31, 32, 41, 44, 63, 64, 65, 200]));
  return random.pick(random.chance(0.35) ? INTEGERS : SHORT_TEXTS);
}

export const smallInteger = (random) => random.between(-8, 8);
export const smallCount = (random) => random.between(random.chance(0.1) ? -2 : 0, 6);
export const float = (random) =>
  random.pick([
    random.between(-5, 5),
    random.between(-500, 500) / 10,
    (random.fraction() - 0.5) * 1e6,
    '1e20',
  ]);

// Far off and far apart, so that the real server's running clock cannot decide a comparison.
const lifetime = (unit) => (random) =>
  random.chance(0.1) ? random.pick([0, -5]) : random.between(10, 1e6) * 100 * unit;
const moment = (unit) => (random) => (random.chance(0.1) ? 1000 : (4e9 + random.between(0, 5)) * unit);

export const COMMON_WORDS = {
  start: smallInteger,
  stop: smallInteger,
  end: smallInteger,
  index: smallInteger,
  offset: smallCount,
  count: smallCount,
  limit: smallCount,
  increment: smallInteger,
  decrement: smallInteger,
  score: float,
  seconds: lifetime(1),
  milliseconds: lifetime(1000),
  'unix-time-seconds': moment(1),
  'unix-time-milliseconds': moment(1000),
  timeout: [0, 0, 1e7, -1],
  cursor: [0],
  pattern: ['*', 'a*', '?', '*1', '[a-c]', '[^a]*', '\\a', '*[0-9]', '[', ''],
  type: ['string', 'list', 'set', 'zset', 'hash', 'stream', 'HASH', 'nothing'],
};

/** A count with which SRANDMEMBER and its kin would keep the real server busy for good. */
export const asksForEndlessPicks = ([, , count]) => /^-\d{7,}$/.test(count) && count !== INT64_MIN;
