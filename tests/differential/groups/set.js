import { sameShape, scanned, unordered, whenEncoded } from '../compare.js';
import { asksForEndlessPicks, element, smallInteger } from '../words.js';

// A result made from a hash table has that table's arbitrary order even as a listpack, so it cannot stay.
const checkAndDelete = ([, key = '']) => [
  ['OBJECT', 'ENCODING', key],
  ['SUNION', key],
  ['DEL', key],
];

export default {
  keys: ['s1', 's2', 's3', 's4'],
  words: {
    member: (random) => (random.chance(0.8) ? random.between(-3, 8) : element(random)),
    destination: ['stored', 'stored', 'stored', 's1', 'a-string'],
    'SMOVE destination': ['s1', 's2', 's3', 'a-string'],
    'SRANDMEMBER count': smallInteger,
  },
  // With more room in a listpack than in an intset, a result's encoding would depend on a table's order.
  config(random) {
    const entries = random.pick([0, 3, 6, 128, 128]);
    return {
      'set-max-listpack-entries': entries,
      'set-max-intset-entries': entries + random.pick([0, 2, 384]),
      'set-max-listpack-value': random.pick([3, 64, 64]),
    };
  },
  mixIn: ['COPY'],
  weights: { SADD: 8 },
  accept: (argv) => !(argv[0].toUpperCase() === 'SRANDMEMBER' && asksForEndlessPicks(argv)),
  compare: {
    SMEMBERS: whenEncoded(unordered()),
    SINTER: whenEncoded(unordered()),
    SUNION: unordered(),
    SDIFF: unordered(),
    SSCAN: whenEncoded(scanned()),
    SRANDMEMBER: sameShape(),
    SPOP: sameShape(),
  },
  after: {
    SINTERSTORE: checkAndDelete,
    SUNIONSTORE: checkAndDelete,
    SDIFFSTORE: checkAndDelete,
    SPOP: ([, key = '']) => [
      ['SCARD', key],
      ['DEL', key],
    ],
  },
  read: { set: (key) => [['SMEMBERS', key]] },
};
