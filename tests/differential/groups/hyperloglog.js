import { element } from '../words.js';

const KEYS = ['p1', 'p2', 'p3'];
const REGISTERS = 16_384;
const DENSE_BYTES = (REGISTERS * 6) / 8;

const byte = (random) => String.fromCharCode(random.between(0, 255));
const header = (random, form) =>
  `HYLL${form}\0\0\0${random.pick(['\0', '\x07'])}\0\0\0\0\0\0${random.pick(['\x80', '\x80', '\0'])}`;

// Runs that cover all registers, but not in the fewest bytes, as the server's own would.
function sparse(random) {
  const bytes = [];
  for (let left = REGISTERS, length; left > 0; left -= length) {
    const kind = random.pick(['ranks', 'ranks', 'ranks', 'short', 'long']);
    length = Math.min(random.between(1, { ranks: 4, short: 64, long: 900 }[kind]), left);
    if (kind === 'long') bytes.push(0x40 | ((length - 1) >> 8), (length - 1) & 0xff);
    else bytes.push((kind === 'ranks' ? 0x80 | (random.pick([0, 0, 1, 31]) << 2) : 0) | (length - 1));
  }
  return header(random, '\x01') + String.fromCharCode(...bytes);
}

function sketch(random) {
  if (random.chance(0.2)) {
    const pattern = random.pick([byte(random) + byte(random) + byte(random), '\0\0\0', '\xf3\x3c\xcf']);
    return header(random, '\0') + pattern.repeat(DENSE_BYTES / 3);
  }
  const whole = sparse(random);
  return random.chance(0.8) ? whole : `${whole.slice(0, random.pick([4, 14, 15, 16, -2, -3]))}\0`;
}

const MULTIPLIER = 0xc6a4a7935bd1e995n;
const INVERSE = 0x5f7a0ea7e59b19bdn;
const fold = (value) => value ^ (value >> 47n);
const divide = (value) => BigInt.asUintN(64, value * INVERSE);

/** MurmurHash64A run backwards: eight bytes that give a register this rank. */
function elementFor(register, rank) {
  const hash = BigInt.asUintN(64, (1n << BigInt(13 + rank)) | BigInt(register));
  const block = divide(fold(divide(fold(hash)))) ^ 0xadc83b19n ^ BigInt.asUintN(64, 8n * MULTIPLIER);
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(divide(fold(divide(block))));
  return bytes.toString('latin1');
}

// Chance alone would seldom fill neighbouring registers, and never give a rank too high for the sparse form.
function member(random) {
  if (random.chance(0.6)) return random.chance(0.3) ? element(random) : `m${random.between(0, 5000)}`;
  const register = random.pick([0, 60, REGISTERS - 12]) + random.between(0, 11);
  return elementFor(register, random.chance(0.02) ? random.pick([32, 33, 50, 51]) : random.between(1, 3));
}

// Writes that make and damage sketches as plain strings. Each ends with a whole run: given half of one, Redis
// reads and writes past the string's end.
function tamper(generator) {
  const { random } = generator;
  const key = random.pick(KEYS);
  return random.pick([
    () => ['SET', key, sketch(random)],
    () => ['SET', key, sketch(random)],
    () => ['SET', key, `${header(random, '\x01')}\x7f\xff`],
    () => ['SETRANGE', key, random.between(0, 40), byte(random) + '\0'],
    () => ['APPEND', key, random.several(1, 3, () => byte(random)).join('') + '\0'],
    () => ['COPY', generator.key(), key, 'REPLACE'],
    () => ['EXPIREAT', key, 4e9],
    () => ['DEL', key],
    () => ['DEL', key],
    () => ['DEL', key],
  ])();
}

const weighing = ([, key]) => (KEYS.includes(key) ? [['MEMORY', 'USAGE', key]] : []);

export default {
  keys: KEYS,
  config: (random) => ({ 'hll-sparse-max-bytes': random.pick([0, 20, 60, 200, 700, 3000, 3000, 100_000]) }),
  weights: { PFADD: 8, PFCOUNT: 4, PFMERGE: 2 },
  words: { element: member },
  generate: {
    PFADD: (generator) =>
      generator.random.chance(0.2)
        ? tamper(generator)
        : [
            'PFADD',
            generator.key(),
            ...generator.random.several(0, generator.random.pick([2, 2, 10, 150]), () =>
              member(generator.random),
            ),
          ],
    // GETREG's 16,384 replies are slow to compare.
    PFDEBUG: (generator) => [
      'PFDEBUG',
      generator.random.chance(0.03)
        ? 'GETREG'
        : generator.random.pick(['DECODE', 'DECODE', 'ENCODING', 'TODENSE']),
      generator.key(),
    ],
  },
  after: { PFADD: weighing, PFMERGE: weighing },
  skip: { PFSELFTEST: 'takes the real server a second; a transcript has it' },
};
