/** For each need: commands that stay cheap on a big key, and one that does not, where there is one. */
export const GUIDE = [
  { id: 'string', cheap: ['INCR visits', 'SET page html'], dear: ['GET page'] },
  { id: 'hash', cheap: ['HGET user age', 'HSET user age 37'], dear: ['HGETALL user'] },
  { id: 'list', cheap: ['LPUSH jobs a', 'RPOP jobs'], dear: ['LRANGE jobs 0 -1', 'LREM jobs 1 a'] },
  { id: 'set', cheap: ['SADD tags a', 'SISMEMBER tags a'], dear: ['SMEMBERS tags'] },
  { id: 'zset', cheap: ['ZADD top 5 ada', 'ZRANGE top 0 9'], dear: ['ZRANGE top 0 -1'] },
  { id: 'bitmap', cheap: ['SETBIT seen 42 1', 'GETBIT seen 42'], dear: ['BITCOUNT seen'] },
  { id: 'hyperloglog', cheap: ['PFADD seen ada', 'PFCOUNT seen'], dear: [] },
  { id: 'stream', cheap: ['XADD log * a 1', 'XRANGE log - + COUNT 10'], dear: ['XRANGE log - +'] },
] as const;
