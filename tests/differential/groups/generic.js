import { aboutMillis, aboutSeconds, sameShape, scanned, unordered } from '../compare.js';
import { element } from '../words.js';
import { listpack, payload, string } from '../../rdb/format.js';

// What SORT's patterns find for each element. Weights repeat, so that the order of ties is compared too.
const SORTABLE = ['1', '2', '3', '4', '5', '6', '7', '1.5', '-3', '02'];
const SORTED_KEYS = ['k1', 'k1', 'k1', 'k2', 'k2', 'k3', 'k4', 'sorted', 'sorted'];
const PATTERNS = ['w*', 'w*', 'h*->f', 'h*->f', 'h*->', 'h*', '*', '#', 'nosort', 'absent*'];

const PAYLOADS = [
  payload(0, string('text')),
  payload(0, string('12')),
  payload(18, `\x01\x02${string(listpack(['b', 'a']))}`),
  payload(20, string(listpack(['m']))),
  payload(20, string(listpack([]))),
  payload(8, ''),
  // In a version that every server reads.
  payload(0, string('old'), 10),
  payload(18, `\x01\x02${string(listpack(['o']))}`, 10),
  payload(20, string(listpack(['m'])), 11),
  'no payload',
];

function sortable(random) {
  const pick = () => (random.chance(0.01) ? element(random) : random.pick(SORTABLE));
  const weight = () => (random.chance(0.02) ? 'text' : random.between(0, 3));
  return [
    ['RPUSH', 'k1', ...random.several(1, random.pick([8, 100]), pick)],
    ['SADD', 'k2', ...random.several(1, 10, pick).filter((member) => member.length < 64), '1'],
    ['ZADD', 'sorted', ...random.several(1, 10, () => [random.between(0, 3), pick()]).flat()],
    ['ZADD', 'k3', 1, '1'],
    ['HSETEX', 'k4', 'EXAT', 4e9, 'FIELDS', 1, 'f', 'v'],
    ...random.several(0, 12, () => ['SET', `w${pick()}`, weight()]),
    ...random.several(0, 12, () => ['HSET', `h${pick()}`, 'f', weight()]),
  ];
}

const has = (argv, ...words) => words.every((word) => argv.some((given) => given.toUpperCase() === word));

export default {
  keys: ['k1', 'k2', 'k3', 'k4', 'k5', 'a-key-of-thirty-bytes-in-all-1'],
  words: {
    'SORT key': SORTED_KEYS,
    'SORT_RO key': SORTED_KEYS,
    'by-pattern': PATTERNS,
    'get-pattern': PATTERNS,
    'serialized-value': PAYLOADS,
    ttl: [0, 0, 1, 1e9, 4e12],
    frequency: [0, 5, 255, 256],
    db: [0, 1, 1, 16],
    'destination-db': [0, 1, 1, 16],
    'SORT count': (random) => random.between(-1, 30),
  },
  setup: sortable,
  // Redis walks a sorted set in the order of its hash table. That shows in the ties of BY with ALPHA, and in
  // the order of BY's lookups.
  accept: (argv) => !has(argv, 'SORTED', 'BY', 'ALPHA'),
  unobservable: (argv) => has(argv, 'BY') && (has(argv, 'SORTED') || has(argv, 'A-ZSET')),
  mixIn: ['SET', 'DBSIZE', 'RPUSH'],
  weights: { SET: 2, SORT: 6, SORT_RO: 3 },
  compare: {
    TTL: aboutSeconds,
    PTTL: aboutMillis,
    EXPIRETIME: aboutSeconds,
    PEXPIRETIME: aboutMillis,
    KEYS: unordered(),
    SCAN: scanned(),
    RANDOMKEY: sameShape(),
    // It holds deadlines, and tables in their order. tests/rdb compares the bytes.
    DUMP: sameShape(),
    'OBJECT IDLETIME': sameShape(),
  },
  skip: {
    'OBJECT HELP': 'its text is our own',
    MIGRATE: 'the real server would connect to the address: see tests/failures',
  },
};
