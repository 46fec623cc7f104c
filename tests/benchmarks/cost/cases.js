// The commands whose time is estimated and measured, and the data that they run on.
import { range } from '../../support/range.js';
import { encode } from '../../support/resp.js';

export const SIZES = [1000, 10_000, 100_000, 1_000_000];

const BATCH = 1000;

/** Commands that add `count` items, a batch at a time. */
function* batches(head, count, item) {
  for (let first = 0; first < count; first += BATCH) {
    yield head.concat(...range(Math.min(BATCH, count - first), (index) => item(first + index)));
  }
}

/** What fills an empty server, by name. */
export const DATA = {
  hash: (n) => batches(['HSET', 'k'], n, (i) => [`f${i}`, `v${i}`]),
  list: (n) => batches(['RPUSH', 'k'], n, (i) => `v${i}`),
  set: (n) => batches(['SADD', 'k'], n, (i) => `m${i}`),
  *sets(n) {
    yield* DATA.set(n);
    yield* batches(['SADD', 'half-shared'], n, (i) => `m${i + n / 2}`);
  },
  zset: (n) => batches(['ZADD', 'k'], n, (i) => [i, `m${i}`]),
  keys: (n) => batches(['MSET'], n, (i) => [`key:${i}`, `v${i}`]),
  stream: (n) => range(n, (i) => ['XADD', 'k', `${i + 1}-0`, 'f', `v${i}`]),
  string: (n) => [['SETRANGE', 'k', n * 10 - 1, 'x']],
  listpack: () => DATA.hash(500),
};

/** Where in `n` items the `turn`-th call looks: all over the structure, as a real load does. */
const spread = (n, turn) => (turn * 104_729) % n;

/** One call a run. `destroys` means that the data must be made again for the next. */
const once = (name, data, command, options) => ({ name, data, calls: 1, command, ...options });
/** Too quick to time alone: a run is the mean of many calls, each with its own `turn`. */
const often = (name, data, command, options) => ({ name, data, calls: 200, command, ...options });
const deletion = (command, data) =>
  once(`${command} of a ${data}`, data, () => [command, 'k'], { destroys: true });

/** Cases that only help to price a kind of work. The others must come out within a factor of three. */
const extra = { isExtra: true };

export const CASES = [
  once('HGETALL', 'hash', () => ['HGETALL', 'k']),
  often('HGET', 'hash', (n, turn) => ['HGET', 'k', `f${spread(n, turn)}`]),
  often('HMGET of 10', 'hash', (n, turn) => [
    'HMGET',
    'k',
    ...range(10, (i) => `f${spread(n, turn * 10 + i)}`),
  ]),
  often('HSCAN COUNT 100', 'hash', (n, turn) => ['HSCAN', 'k', spread(n, turn) & ~0x3c0, 'COUNT', 100]),
  deletion('DEL', 'hash'),
  deletion('UNLINK', 'hash'),

  once('SMEMBERS', 'sets', () => ['SMEMBERS', 'k']),
  often('SISMEMBER', 'sets', (n, turn) => ['SISMEMBER', 'k', `m${spread(n, turn)}`]),
  often('SSCAN COUNT 100', 'sets', (n, turn) => ['SSCAN', 'k', spread(n, turn) & ~0x3c0, 'COUNT', 100]),
  once('SINTER', 'sets', () => ['SINTER', 'k', 'half-shared']),
  once('SINTERCARD', 'sets', () => ['SINTERCARD', 2, 'k', 'half-shared']),
  once('SUNION', 'sets', () => ['SUNION', 'k', 'half-shared']),
  deletion('DEL', 'set'),

  once('LRANGE 0 -1', 'list', () => ['LRANGE', 'k', 0, -1]),
  often('LRANGE 0 99', 'list', () => ['LRANGE', 'k', 0, 99]),
  once('LINSERT in the middle', 'list', (n) => ['LINSERT', 'k', 'BEFORE', `v${n / 2}`, 'x']),
  once('LREM', 'list', () => ['LREM', 'k', 0, 'absent']),
  often('LSET in the middle', 'list', (n, turn) => ['LSET', 'k', n / 4 + spread(n / 2, turn), `v${n / 2}`]),
  often('RPUSH of 100', 'list', () => ['RPUSH', 'k', ...range(100, (i) => `v${i}`)], extra),
  often('LPOP 50', 'list', () => ['LPOP', 'k', 50], extra),
  often('LPOP', 'list', () => ['LPOP', 'k']),
  deletion('DEL', 'list'),

  once('ZRANGE 0 -1', 'zset', () => ['ZRANGE', 'k', 0, -1]),
  once('ZRANGE 0 -1 WITHSCORES', 'zset', () => ['ZRANGE', 'k', 0, -1, 'WITHSCORES']),
  often('ZRANGE 0 99', 'zset', () => ['ZRANGE', 'k', 0, 99]),
  often('ZADD', 'zset', (n, turn) => ['ZADD', 'k', spread(n, turn), `new${turn}`]),
  deletion('DEL', 'zset'),

  once('KEYS *', 'keys', () => ['KEYS', '*']),
  once('KEYS with no match', 'keys', () => ['KEYS', 'user:*']),
  often('SCAN COUNT 100', 'keys', (n, turn) => ['SCAN', spread(n, turn) & ~0x3c0, 'COUNT', 100]),
  often('GET', 'keys', (n, turn) => ['GET', `key:${spread(n, turn)}`], extra),
  often('SET', 'keys', (n, turn) => ['SET', `new:${turn}`, 'v'], extra),

  once('XRANGE - +', 'stream', () => ['XRANGE', 'k', '-', '+'], { ...extra, largest: 100_000 }),
  once('BITCOUNT of 10 N bytes', 'string', () => ['BITCOUNT', 'k'], extra),
  once('GETRANGE of 10 N bytes', 'string', () => ['GETRANGE', 'k', 0, -1], extra),
  once(
    'EVAL of N additions',
    'string',
    (n) => ['EVAL', 'local s = 0 for i = 1, ARGV[1] + 0 do s = s + i end', 0, n],
    extra,
  ),
  often('HGET on a listpack', 'listpack', (n, turn) => ['HGET', 'k', `f${spread(500, turn)}`], {
    largest: 1000,
  }),
];

/**
 * Plays the cases on a server, which has `fill(requests)` to start afresh with those RESP bytes, and
 * `run(commands)` to give a figure for them. Gives each case's figures, one a run, at each size.
 */
export async function play(server, { sizes = SIZES, runs = 1 } = {}) {
  const results = [];
  for (const n of sizes) {
    const requests = {};
    let filledWith = null;
    for (const { name, data, calls, command, destroys, largest = n, isExtra = false } of CASES) {
      if (n > largest) continue;
      requests[data] ??= Buffer.concat(Array.from(DATA[data](n), encode));
      const figures = [];
      for (let run = 0; run < runs; run++) {
        if (destroys || filledWith !== data) await server.fill(requests[data]);
        filledWith = destroys ? null : data;
        figures.push(await server.run(range(calls, (call) => command(n, run * calls + call))));
      }
      results.push({ name, n, isExtra, figures });
    }
  }
  return results;
}
