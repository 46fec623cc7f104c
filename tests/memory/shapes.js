// The keys on which MEMORY USAGE is compared: types, sizes, lengths, and ways of coming to be.
import { range } from '../support/range.js';

/** Elements by their number. A width pads them; 'int' makes integers; 'mixed' varies from 2 to 200 bytes. */
function elementsOf(width, letter) {
  if (width === 'int') return (index) => index * 37;
  return (index) => `${letter}${index}`.padEnd(width === 'mixed' ? 2 + ((index * 7919) % 199) : width, '.');
}

function batches(count, size, make) {
  return range(Math.ceil(count / size), (batch) =>
    make(range(Math.min(size, count - batch * size), (offset) => batch * size + offset)),
  );
}

/** For each type, the commands that add, remove and change the elements with these numbers. */
const TYPES = {
  hash: (key, element) => ({
    add: (numbers) => ['HSET', key, ...numbers.flatMap((n) => [`f${n}`, element(n)])],
    remove: (numbers) => ['HDEL', key, ...numbers.map((n) => `f${n}`)],
    change: (n) => ['HSET', key, `f${n}`, n % 2 ? 'v' : `${element(n)}+longer`],
    expire: (n) => ['HEXPIRE', key, 100_000 + n, 'FIELDS', 1, `f${n}`],
  }),
  'hash, by names': (key, element) => ({
    add: (numbers) => ['HSET', key, ...numbers.flatMap((n) => [element(n), n])],
    remove: (numbers) => ['HDEL', key, ...numbers.map(element)],
    change: (n) => ['HINCRBY', key, element(n), 1_000_000],
    expire: (n) => ['HEXPIRE', key, 100_000 + n, 'FIELDS', 1, element(n)],
  }),
  list: (key, element) => ({
    add: (numbers) => ['RPUSH', key, ...numbers.map(element)],
    remove: (numbers) => ['LPOP', key, numbers.length],
    change: (n) => (n % 2 ? ['LSET', key, n, 'v'] : ['LINSERT', key, 'BEFORE', element(n), element(n + 1)]),
    store: ['SORT', key, 'BY', 'nosort', 'STORE', `${key}2`],
  }),
  set: (key, element) => ({
    add: (numbers) => ['SADD', key, ...numbers.map(element)],
    remove: (numbers) => ['SREM', key, ...numbers.map(element)],
    change: (n) => ['SADD', key, `${element(n)}+`],
    store: ['SUNIONSTORE', `${key}2`, key],
    intersect: ['SINTERSTORE', `${key}2`, key, key],
  }),
  zset: (key, element) => ({
    add: (numbers) => ['ZADD', key, ...numbers.flatMap((n) => [n, element(n)])],
    remove: (numbers) => ['ZREM', key, ...numbers.map(element)],
    removeRange: (count) => ['ZREMRANGEBYRANK', key, 0, count - 1],
    change: (n) => ['ZINCRBY', key, 1000.5, element(n)],
    store: ['ZUNIONSTORE', `${key}2`, 1, key],
    intersect: ['ZINTERSTORE', `${key}2`, 2, key, key],
    copyRange: ['ZRANGESTORE', `${key}2`, key, 0, -1],
  }),
  stream: (key, element) => ({
    add: ([n]) => ['XADD', key, `${n + 1}-0`, 'f', element(n)],
    addsOne: true,
    remove: (numbers) => ['XDEL', key, ...numbers.map((n) => `${n + 1}-0`)],
    read: [
      ['XGROUP', 'CREATE', key, 'g', 0],
      ['XREADGROUP', 'GROUP', 'g', 'worker', 'COUNT', 500, 'STREAMS', key, '>'],
    ],
  }),
};

/** Each gives the commands, or nothing if the type has no such way. One that ends in `key2` says so. */
function waysToBuild(type, key, size) {
  const appended = batches(size, 1, type.add);
  const filled = type.addsOne ? appended : batches(size, 100, type.add);
  const removed = (share) => batches(Math.floor(size * share), 10, type.remove);
  const some = (make) => range(Math.min(Math.ceil(size / 3), 500), (n) => make(n * 3));
  const then = (commands, result = key) => commands && { commands: [...filled, ...commands], key: result };
  const into = (command) => command && then([command], `${key}2`);
  return {
    'one by one': { commands: appended, key },
    'at once': !type.addsOne && { commands: batches(size, size, type.add), key },
    'with a TTL': then([['EXPIRE', key, 100_000]]),
    'half removed': then(removed(0.5)),
    'most removed': then(removed(0.95)),
    'emptied at once': size > 3 && then([type.remove(range(size - 3, (n) => n))]),
    'range removed': size > 1 && type.removeRange && then([type.removeRange(Math.floor(size * 0.95))]),
    changed: type.change && then(some(type.change)),
    'field TTLs': type.expire && then(some(type.expire)),
    'read by a group': then(type.read),
    COPY: into(['COPY', key, `${key}2`]),
    STORE: into(type.store),
    'intersection stored': into(type.intersect),
    'range stored': into(type.copyRange),
  };
}

function* collections({ sizes, widths }) {
  let turn = 0;
  for (const [name, commandsOf] of Object.entries(TYPES)) {
    for (const size of sizes) {
      for (const width of widths) {
        if (size * width > 2_000_000) continue;
        const key = 'k'.repeat([1, 9, 30, 140][turn++ % 4]);
        const ways = waysToBuild(commandsOf(key, elementsOf(width, 'v')), key, size);
        for (const [way, built] of Object.entries(ways)) {
          if (built) yield { name: `${name} of ${size} × ${width}, ${way}`, ...built };
        }
      }
    }
  }
}

function* strings({ keyLengths, valueLengths }) {
  for (const keyLength of keyLengths) {
    const key = 'k'.repeat(keyLength);
    for (const value of [7, 123_456_789, ...valueLengths.map((length) => 'v'.repeat(length))]) {
      const set = ['SET', key, value];
      const length = String(value).length;
      const ways = {
        SET: [set],
        'with a TTL': [[...set, 'EX', 100_000]],
        'TTL added': [set, ['EXPIRE', key, 100_000]],
        'TTL removed': [
          [...set, 'EX', 100_000],
          ['PERSIST', key],
        ],
        overwritten: [['SET', key, 'o'.repeat(50), 'EX', 100_000], set],
        'TTL kept': [
          ['SET', key, 'old', 'EX', 100_000],
          [...set, 'KEEPTTL'],
        ],
        MSET: [['MSET', key, value]],
        appended: range(3, () => ['APPEND', key, value]),
        SETRANGE: [['SETRANGE', key, length, 'x']],
        SETBIT: [set, ['SETBIT', key, length * 16, 1]],
        renamed: [
          ['SET', 'from', value],
          ['RENAME', 'from', key],
        ],
        COPY: [
          ['SET', 'from', value],
          ['APPEND', 'from', 'x'],
          ['COPY', 'from', key],
        ],
        BITOP: [
          ['SET', 'from', `${value}.`],
          ['BITOP', 'NOT', key, 'from'],
        ],
      };
      for (const [way, commands] of Object.entries(ways)) {
        yield { name: `string of ${length} under ${keyLength}, ${way}`, commands, key };
      }
    }
  }
}

function* sketches({ sizes }) {
  for (const size of sizes) {
    for (const batch of [1, 100]) {
      const commands = batches(size, batch, (numbers) => ['PFADD', 'k', ...numbers]);
      yield { name: `HyperLogLog of ${size}, by ${batch}`, commands, key: 'k' };
    }
  }
}

export const QUICK = {
  sizes: [1, 100, 129, 513, 1500],
  widths: ['int', 10, 70],
  keyLengths: [1, 20, 130],
  valueLengths: [0, 21, 40, 45, 300, 5000],
};

export const FULL = {
  sizes: [1, 2, 10, 100, 128, 129, 200, 512, 513, 700, 1024, 1025, 1700, 3000, 10_000],
  widths: ['int', 1, 10, 31, 64, 65, 120, 300, 9000, 'mixed'],
  keyLengths: [0, 1, 5, 20, 31, 32, 41, 127, 128, 300],
  valueLengths: [0, 1, 10, 21, 22, 31, 32, 40, 41, 44, 45, 100, 252, 253, 256, 5000, 32_768, 65_531, 70_000],
};

/** Each is `{ name, commands, key }`: the commands build the key in an empty database. */
export function* shapes(extent) {
  yield* strings(extent);
  yield* collections(extent);
  yield* sketches(extent);
}
