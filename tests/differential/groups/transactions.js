export default {
  keys: ['k1', 'k2', 'k3'],
  mixIn: [
    'SET',
    'GET',
    'INCR',
    'DEL',
    'RENAME',
    'MOVE',
    'RPUSH',
    'LPOP',
    'BLPOP',
    'BLMOVE',
    'SELECT',
    'SWAPDB',
    'RESET',
  ],
  weights: { MULTI: 4, EXEC: 4, WATCH: 4 },
};
