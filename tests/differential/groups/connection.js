import { sameShape } from '../compare.js';

export default {
  keys: ['k1'],
  compare: { HELLO: sameShape() },
};
