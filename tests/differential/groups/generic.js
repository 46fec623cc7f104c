import { aboutMillis, aboutSeconds, sameShape, scanned, unordered } from '../compare.js';

export default {
  keys: ['k1', 'k2', 'k3'],
  mixIn: ['SET', 'DBSIZE'],
  weights: { SET: 4 },
  compare: {
    TTL: aboutSeconds,
    PTTL: aboutMillis,
    EXPIRETIME: aboutSeconds,
    PEXPIRETIME: aboutMillis,
    KEYS: unordered(),
    SCAN: scanned(),
    RANDOMKEY: sameShape(),
    'OBJECT IDLETIME': sameShape(),
  },
  skip: { 'OBJECT HELP': 'its text is our own' },
};
