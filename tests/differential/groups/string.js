import { element, float, INT64_MAX, INT64_MIN, smallInteger } from '../words.js';

const integer = (random) =>
  random.chance(0.15) ? random.pick([INT64_MAX, INT64_MIN, '9223372036854775800']) : smallInteger(random);
const fraction = (random) =>
  random.chance(0.15) ? random.pick(['1e4932', '-1e4932', '1e-17', '0x1.8p3', '.5', '1e41']) : float(random);
const bound = (random) => (random.chance(0.8) ? integer(random) : fraction(random));
const letters = (random) => random.several(1, 14, () => random.pick('abc')).join('');
const value = (random) => random.pick([element, element, integer, integer, letters])(random);
// Of "a", of "1" and of nothing that is stored.
const DIGESTS = ['e6c632b61e964e1f', 'E6C632B61E964E1F', '65cd25028f98f158', '0123456789abcdef'];

const has = (argv, keyword) => argv.some((word) => keyword.test(word));
const hasBadDigest = (argv) =>
  argv.some((word, index) => /^IFD/i.test(word) && argv[index + 1]?.length !== 16);

export default {
  keys: ['k1', 'k2', 'k3', 'a-key-of-thirty-bytes-in-all-1'],
  mixIn: ['DEL', 'PERSIST', 'EXPIREAT'],
  weights: { SET: 4, INCREX: 5, LCS: 2, DELEX: 2 },
  words: {
    value,
    'ifeq-value': value,
    'ifne-value': value,
    'ifdeq-digest': DIGESTS,
    'ifdne-digest': DIGESTS,
    increment: integer,
    decrement: integer,
    integer,
    'INCRBYFLOAT increment': fraction,
    float: fraction,
    lowerbound: bound,
    upperbound: bound,
    'min-match-len': (random) => random.between(-1, 3),
    // A deadline in the past would leave the keys to the real server's clock.
    'MSETEX unix-time-seconds': [4e9],
    'MSETEX unix-time-milliseconds': [4e12],
  },
  // To a bad digest with GET, Redis sends two replies.
  accept: (argv) => !(argv[0].toUpperCase() === 'SET' && has(argv, /^GET$/i) && hasBadDigest(argv)),
  read: { string: (key) => [['GET', key]] },
};
