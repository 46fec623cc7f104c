export default {
  keys: ['k1', 'k2', 'k3', 'a-key-of-thirty-bytes-in-all-1'],
  mixIn: ['DEL', 'PERSIST', 'EXPIREAT'],
  read: { string: (key) => [['GET', key]] },
};
