// Ways to keep many values, on which the growth of used_memory is compared.

const each = (make) =>
  function* (count) {
    for (let i = 0; i < count; i++) yield make(i);
  };

const LONG = 'x'.repeat(70);
const DAY = 86_400;

/** Each is given the number of values, and yields the commands that store them. */
export const LAYOUTS = {
  'one hash': each((i) => ['HSET', 'k', `f${i}`, `v${i}`]),
  'hashes of 100 fields': each((i) => ['HSET', `k${Math.floor(i / 100)}`, `f${i}`, `v${i}`]),
  'string keys': each((i) => ['SET', `f${i}`, `v${i}`]),
  'string keys with TTLs': each((i) => ['SET', `f${i}`, `v${i}`, 'EX', DAY + i]),
  'strings of 70 bytes': each((i) => ['SET', `f${i}`, LONG]),
  counters: each((i) => ['INCRBY', `f${i}`, i]),
  'one hash with field TTLs': each((i) => ['HSETEX', 'k', 'EX', DAY + i, 'FIELDS', 1, `f${i}`, `v${i}`]),
  'hashes of 10 with field TTLs': each((i) => [
    'HSETEX',
    `k${Math.floor(i / 10)}`,
    'EX',
    DAY,
    'FIELDS',
    1,
    i,
    i,
  ]),
  'hashes of 5 long values': each((i) => ['HSET', `k${Math.floor(i / 5)}`, i, LONG]),
  'one list': each((i) => ['RPUSH', 'k', `value ${i}`]),
  'lists of 10': each((i) => ['RPUSH', `k${Math.floor(i / 10)}`, `v${i}`]),
  'one set': each((i) => ['SADD', 'k', `m${i}`]),
  'sets of 10 integers': each((i) => ['SADD', `k${Math.floor(i / 10)}`, i]),
  'one sorted set': each((i) => ['ZADD', 'k', i, `m${i}`]),
  'sorted sets of 200': each((i) => ['ZADD', `k${Math.floor(i / 200)}`, i, `m${i}`]),
  'one stream': each((i) => ['XADD', 'k', `${i + 1}-0`, 'f', `v${i}`]),
  'streams of 150': each((i) => ['XADD', `k${Math.floor(i / 150)}`, `${i + 1}-0`, 'f', `v${i}`]),
  'HyperLogLogs of 100': each((i) => ['PFADD', `k${Math.floor(i / 100)}`, i]),
};
