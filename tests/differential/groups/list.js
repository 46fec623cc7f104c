import { element, smallCount, smallInteger } from '../words.js';

// Some fill a node, and some are too large to share one.
const listElement = (random) =>
  random.chance(0.04) ? 'x'.repeat(random.pick([1000, 2030, 4080, 4097, 8193])) : element(random);

export default {
  keys: ['l1', 'l2', 'l3'],
  mixIn: ['DEL', 'EXPIREAT'],
  config: (random) => ({ 'list-max-listpack-size': random.pick([-2, -1, 0, 1, 2, 3, 4, 8]) }),
  setup: (random) => [['RPUSH', 'l1', ...random.several(1, 20, () => listElement(random))]],
  weights: { LPUSH: 4, RPUSH: 4, LINSERT: 3, LPOS: 2, LREM: 2 },
  words: {
    element: listElement,
    'LREM count': smallInteger,
    rank: (random) => random.between(-3, 3),
    'num-matches': smallCount,
    len: smallCount,
  },
  read: { list: (key) => [['LRANGE', key, 0, -1]] },
};
