// Commands that make every type in every encoding, by the servers that have them.
import { range } from '../support/range.js';

const YEAR_2096 = 4e12;
const many = (count, make) => range(count).flatMap(make);
const noise = (length) => range(length, (i) => String.fromCharCode(((i * i * 7919) >> 3) & 255)).join('');

export const library = (name, functionName = name) =>
  `#!lua name=${name}\nredis.register_function('${functionName}', function() return '${name}' end)`;

const INTEGERS = [
  0,
  -1,
  127,
  128,
  -129,
  4096,
  32768,
  8388608,
  -2147483648,
  2147483648,
  '9223372036854775807',
];
const SCORES = ['-inf', -1e18, -1.5, 0, 1e-7, 0.1, 3, 1e8, 123456789012, 1e21, 1.7976931348623157e308, 'inf'];

export const BASIC = [
  ...[...INTEGERS, '', '007', 'short', 'x'.repeat(40), 'ab'.repeat(20_000), noise(3000)].map((value, i) => [
    'SET',
    `string:${i}`,
    value,
  ]),
  [
    'MSET',
    '',
    'empty name',
    '12',
    'integer name',
    '\x00\xff\r\n',
    'binary name',
    'n'.repeat(200),
    'long name',
  ],
  ['SET', 'timed', 'v', 'PXAT', YEAR_2096],
  ['SETBIT', 'bitmap', 100_000, 1],
  ['PFADD', 'sparse', ...range(50)],
  ['PFADD', 'dense', ...range(3000)],
  ['GEOADD', 'places', 13.361389, 38.115556, 'Palermo'],
  ['RPUSH', 'list', ...INTEGERS, '', 'text'],
  ['RPUSH', 'list:long', ...many(2000, (i) => `element:${i}`)],
  ['RPUSH', 'list:wide', ...[126, 4096, 16_377, 16_379].map((length) => 'w'.repeat(length)), 'end'],
  ['SADD', 'set:16', 3, -5],
  ['SADD', 'set:64', ...INTEGERS],
  ['SADD', 'set:small', 'b', 'a', 7],
  ['SADD', 'set:wide', 'a', 'w'.repeat(65)],
  ['SADD', 'set:integers', ...range(600)],
  ['SADD', 'set:big', ...many(200, (i) => `m${i}`)],
  ['ZADD', 'zset', ...SCORES.flatMap((score, i) => [score, `m${i}`]), 3, 10, 3, 9],
  ['ZADD', 'zset:wide', ...SCORES.flatMap((score, i) => [score, `${i}`.repeat(65)])],
  ['ZADD', 'zset:big', ...many(200, (i) => [i / 7, `m${i}`])],
  ['HSET', 'hash', 'b', 1, 'a', '', 5, 'five'],
  ['HSET', 'hash:wide', 'a', 1, 'b', noise(65)],
  ['HSET', 'hash:big', ...many(600, (i) => [`f${i}`, i])],
  ['ZADD', 'shrunk:zset', 1, 'a', 2, 'w'.repeat(65)],
  ['ZREM', 'shrunk:zset', 'w'.repeat(65)],
  ['HSET', 'shrunk:hash', 'a', 1, 'b', 'w'.repeat(65)],
  ['HDEL', 'shrunk:hash', 'b'],
  ['SADD', 'shrunk:set', 1, 2, 'w'.repeat(65)],
  ['SREM', 'shrunk:set', 'w'.repeat(65)],
  ...range(250, (i) => [
    'XADD',
    'stream',
    `${1 + (i >> 1)}-${i}`,
    ...(i % 9 ? ['f', i] : ['g', 'x', 'h', '']),
  ]),
  ['XDEL', 'stream', '1-0', '60-119', '125-249'],
  ['XGROUP', 'CREATE', 'stream', 'readers', 0],
  ['XGROUP', 'CREATE', 'stream', 'late', '$'],
  ['XGROUP', 'CREATECONSUMER', 'stream', 'readers', 'idle'],
  ['XREADGROUP', 'GROUP', 'readers', 'alice', 'COUNT', 5, 'STREAMS', 'stream', '>'],
  ['XREADGROUP', 'GROUP', 'readers', 'bob', 'COUNT', 3, 'STREAMS', 'stream', '>'],
  ['XCLAIM', 'stream', 'readers', 'bob', 0, '2-2', 'TIME', 1e12, 'RETRYCOUNT', 70_000],
  ['XDEL', 'stream', '2-3'],
  ['XGROUP', 'CREATE', 'stream:empty', 'g', '$', 'MKSTREAM'],
  ['XADD', 'stream:last', '18446744073709551615-18446744073709551615', 'f', 'v'],
  ['FUNCTION', 'LOAD', library('first')],
  ['FUNCTION', 'LOAD', library('second')],
  ['SELECT', 15],
  ['RPUSH', 'elsewhere', 'a'],
  ['PEXPIREAT', 'elsewhere', YEAR_2096 + 1],
  ['SELECT', 0],
];

/** Entries whose sizes are all ones in a listpack's backward length, which older servers spell otherwise. */
export const BORDER_SIZES = [16_378, 2_097_146].map((length) => [
  'XADD',
  `border:${length}`,
  '1-1',
  'f',
  'w'.repeat(length),
]);

export const FIELD_DEADLINES = [
  ['HSET', 'timed:small', 'a', 1, 'b', 2, 'c', 3, 'd', 4],
  ['HPEXPIREAT', 'timed:small', YEAR_2096 + 5, 'FIELDS', 2, 'a', 'd'],
  ['HPEXPIREAT', 'timed:small', YEAR_2096, 'FIELDS', 1, 'c'],
  ['HSET', 'timed:wide', 'a', 1, 'b', 'w'.repeat(65)],
  ['HPEXPIREAT', 'timed:wide', YEAR_2096, 'FIELDS', 1, 'a'],
  ['HSET', 'timed:big', ...many(600, (i) => [`f${i}`, i])],
  ...range(20, (i) => ['HPEXPIREAT', 'timed:big', YEAR_2096 + i * 1e9, 'FIELDS', 1, `f${i}`]),
];

export const NEWEST = [
  ['HSETEX', 'timed:no-longer', 'PXAT', YEAR_2096, 'FIELDS', 1, 'a', 1],
  ['HPERSIST', 'timed:no-longer', 'FIELDS', 1, 'a'],
  ['XNACK', 'stream', 'readers', 'FAIL', 'IDS', 1, '3-5'],
  ['XNACK', 'stream', 'readers', 'FATAL', 'IDS', 1, '3-4'],
  ['XADD', 'produced', '1-1', 'f', 'v'],
  ['XCFGSET', 'produced', 'IDMP-DURATION', 5000, 'IDMP-MAXSIZE', 2],
  ...['a', 'b', 'c', 'c'].map((message) => ['XADD', 'produced', 'IDMP', 'p', message, '*', 'f', message]),
  ['XADD', 'produced', 'IDMPAUTO', 'q', '*', 'f', 'v'],
];

export const EVERYTHING = [...BASIC, ...FIELD_DEADLINES, ...NEWEST];
