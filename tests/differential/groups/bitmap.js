import { INT64_MAX, INT64_MIN } from '../words.js';

const index = (random) => random.between(-1, 1) * random.between(0, random.pick([4, 20, 200]));
const operand = (random) =>
  random.chance(0.15) ? random.pick([INT64_MAX, INT64_MIN, '-9223372036854775700']) : index(random);
const bitmap = (random) =>
  random.several(0, 20, () => random.pick(['\0', '\0', '\xff', '\xff', '\x10', '\xf7', 'a'])).join('');

export default {
  keys: ['b1', 'b2', 'b3', 'b4'],
  mixIn: ['DEL', 'EXPIREAT'],
  // The least that Redis takes: an edge value as an offset is then refused, not given half a gigabyte.
  config: () => ({ 'proto-max-bulk-len': '1mb' }),
  setup: (random) => [
    ['SET', 'b1', bitmap(random)],
    ['SET', 'b2', random.pick([12345, '', '\xff'.repeat(17), '\0'.repeat(9)])],
    ['SET', 'b3', bitmap(random)],
  ],
  weights: { BITFIELD: 3, BITPOS: 3, BITCOUNT: 2 },
  words: {
    start: index,
    end: index,
    offset: (random) => (random.chance(0.1) ? `#${random.between(0, 5)}` : random.between(0, 170)),
    encoding: (random) => random.pick('iu') + random.pick([1, 2, 5, 8, 8, 13, 32, 62, 63, 64]),
    value: operand,
    increment: operand,
  },
};
