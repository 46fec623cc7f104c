import { aboutMillis, aboutSeconds, sameShape, scanned, unordered, whenEncoded } from '../compare.js';
import { asksForEndlessPicks, element, float, INT64_MAX, smallInteger } from '../words.js';

const hasWord = (argv, pattern) => argv.some((word) => pattern.test(word));

// The same lifetime given twice is one deadline on a frozen clock and two on a running one, which shows in
// a listpackex's order. Only the edge values are few enough to repeat.
const mayRepeatLifetime = (argv) =>
  hasWord(argv, /^(HP?EXPIRE|EX|PX)$/i) && hasWord(argv, /^(2147483648|4294967296)$/);

const FIELDS = ['a', 'b', 'c', 'd', '1', '-1'];

export default {
  keys: ['h1', 'h2'],
  words: {
    field: (random) => (random.chance(0.75) ? random.pick(FIELDS) : element(random)),
    'HINCRBY increment': (random) => (random.chance(0.1) ? INT64_MAX : smallInteger(random)),
    'HINCRBYFLOAT increment': float,
    'HRANDFIELD count': smallInteger,
  },
  config: (random) => ({
    'hash-max-listpack-entries': random.pick([0, 4, 8, 512, 512]),
    'hash-max-listpack-value': random.pick([8, 64, 64, 1000]),
  }),
  mixIn: ['DEL', 'COPY'],
  weights: { HSET: 3, HSETEX: 2 },
  accept: (argv) =>
    !mayRepeatLifetime(argv) && !(argv[0].toUpperCase() === 'HRANDFIELD' && asksForEndlessPicks(argv)),
  compare: {
    HGETALL: whenEncoded(unordered(2)),
    HKEYS: whenEncoded(unordered()),
    HVALS: whenEncoded(unordered()),
    HSCAN: whenEncoded((expected, actual, context) =>
      scanned(hasWord(context.argv, /^NOVALUES$/i) ? 1 : 2)(expected, actual, context),
    ),
    HRANDFIELD: sameShape(),
    HTTL: aboutSeconds,
    HPTTL: aboutMillis,
    HEXPIRETIME: aboutSeconds,
    HPEXPIRETIME: aboutMillis,
  },
  read: {
    hash: (key) => [
      ['HGETALL', key],
      ['HPEXPIRETIME', key, 'FIELDS', FIELDS.length, ...FIELDS],
    ],
  },
};
