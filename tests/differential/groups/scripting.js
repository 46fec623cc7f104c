import { createHash } from 'node:crypto';
import { element } from '../words.js';

const VALUES = [
  'nil',
  'true',
  'false',
  '0',
  '-1',
  '1.5',
  '300',
  '-70000',
  '2^31',
  '2^53',
  '-2^63',
  '1e100',
  '1/0',
];
const TEXTS = ["''", "'a'", "'12'", "'\\0\\255'", "'a b'", "'\"/\\n'", 'ARGV[1]', 'KEYS[1]', 'cjson.null'];
const FIELDS = ['a', 'b', 'ok', 'err', 'double', 'big_number', 'map', 'set', '[1]', '[3]', '[20]', '[0.5]'];
const CALLS = [
  ...[
    "'GET', KEYS[1]",
    "'SET', KEYS[1], V",
    "'INCRBY', KEYS[1], V",
    "'RPUSH', KEYS[1], V, V",
    "'DEL', KEYS[1]",
  ],
  ...["'LRANGE', KEYS[1], 0, -1", "'ZADD', KEYS[1], V, V", "'ZPOPMIN', KEYS[1]", "'HSET', KEYS[1], V, V"],
  ...[
    "'HGETALL', KEYS[1]",
    "'SMEMBERS', 'a-set'",
    "'ECHO', V",
    "'BLPOP', KEYS[1], 0",
    "'TYPE', KEYS[1]",
    'V',
  ],
];
const JSON_PIECES = [...'{}[]:,"\\ -.e0', '"a"', '12', 'true', 'null', '\\u00e9', '\\ud83d', '"k":'];
const STRUCT_PIECES = [...'<>! xbBhHlLTfdsq', 'i', 'I3', 'c2', 'c0', '!4', 'i9'];
const BIT_FUNCTIONS = ['tobit', 'bnot', 'bswap', 'band', 'bor', 'bxor', 'lshift', 'arshift', 'rol', 'tohex'];

const literal = (text) =>
  `'${[...text].map((byte) => `\\${String(byte.charCodeAt(0)).padStart(3, '0')}`).join('')}'`;

// No key is a table or a function: their order would follow their addresses.
function value(random, depth = 0) {
  if (depth > 2 || random.chance(0.65)) return random.pick(random.chance(0.5) ? VALUES : TEXTS);
  const item = () => (random.chance(0.4) ? `${random.pick(FIELDS)} = ` : '') + value(random, depth + 1);
  return `{${random.several(0, 4, item).join(', ')}}`;
}

function expression(random) {
  const values = (most) => random.several(1, most, () => value(random)).join(', ');
  const text = (pieces, most) => literal(random.several(0, most, () => random.pick(pieces)).join(''));
  const bytes = () => literal(String.fromCharCode(...random.several(0, 10, () => random.between(0, 255))));
  const call = () =>
    `redis.${random.pick(['call', 'pcall'])}(${random.pick(CALLS).replace(/\bV\b/g, () => value(random, 3))})`;
  return random.pick([
    call,
    call,
    call,
    () => value(random),
    () => `error(${value(random, 3).replace('cjson.null', 'nil')})`,
    () => `{pcall(function() return ${call()} end)}`,
    () => `cjson.encode(${value(random)})`,
    () => `cjson.decode(cjson.encode(${value(random)}))`,
    () => `cjson.decode(${text(JSON_PIECES, 7)})`,
    () => `cmsgpack.pack(${values(3)})`,
    () => `{cmsgpack.unpack(${bytes()})}`,
    () => `struct.pack(${text(STRUCT_PIECES, 4)}, ${values(4)})`,
    () => `{struct.unpack(${text(STRUCT_PIECES, 4)}, ${bytes()})}`,
    () => `bit.${random.pick(BIT_FUNCTIONS)}(${values(2)})`,
  ])();
}

const body = (random) => `${random.chance(0.3) ? 'redis.setresp(3) ' : ''}return ${expression(random)}`;
const SHEBANGS = ['', '', '', '', '#!lua\n', '#!lua flags=no-writes\n'];
const CACHED = ['return 1', "return redis.call('INCR', KEYS[1])", 'return {KEYS, ARGV}'];

const library = (random) =>
  `#!lua name=lib\nredis.register_function{function_name = 'f', flags = {${random.pick(['', "'no-writes'"])}},` +
  ` callback = function(KEYS, ARGV) ${body(random)} end}`;

const run = (name, subject) => (generator) => [
  name,
  generator.word(subject),
  1,
  generator.key(),
  element(generator.random),
];

export default {
  keys: ['k1', 'k2'],
  words: {
    script: (random) => (random.chance(0.1) ? random.pick(CACHED) : random.pick(SHEBANGS) + body(random)),
    sha1: CACHED.map((script) => createHash('sha1').update(script).digest('hex')),
    function: ['f', 'f', 'F', 'g'],
    'function-code': library,
    'library-name': ['lib', 'other'],
  },
  weights: { EVAL: 40, EVAL_RO: 4, FCALL: 4, 'FUNCTION LOAD': 4, 'SCRIPT LOAD': 3 },
  generate: {
    EVAL: run('EVAL', 'script'),
    EVAL_RO: run('EVAL_RO', 'script'),
    FCALL: run('FCALL', 'function'),
    FCALL_RO: run('FCALL_RO', 'function'),
  },
  skip: {
    'SCRIPT HELP': 'its text is our own',
    'FUNCTION HELP': 'its text is our own',
    'FUNCTION DUMP': 'its libraries come in the order of a table: see tests/rdb',
    'FUNCTION RESTORE': 'it needs a payload: see tests/rdb',
  },
};
