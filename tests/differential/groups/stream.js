import { exact } from '../compare.js';
import { element, smallCount } from '../words.js';

const KEYS = ['x1', 'x2'];
const MAX_PART = 2n ** 64n - 1n;
// In a stream whose last id is in the future, "*" does not depend on the clock.
const FUTURE = 5_000_000_000_000n;

// Where an episode's ids lie, and how far its XADDs have got.
let era = 0n;
let reached = 0;

const millis = (offset) => (era + BigInt(offset) > MAX_PART ? MAX_PART : era + BigInt(offset));
const nearbyMillis = (random) => millis(Math.max(reached - random.between(-1, random.pick([2, 5, 12])), 0));
const sequence = (random) => (random.chance(0.04) ? MAX_PART : random.pick([0, 0, 0, 1, 1, 2, 3]));

function id(random) {
  if (random.chance(0.03))
    return random.pick(['0', '0-0', '0-1', `${MAX_PART}-${MAX_PART}`, '1-', '-1', '1-1-1', '1-*', ' 1- 1']);
  return random.chance(0.2) ? nearbyMillis(random) : `${nearbyMillis(random)}-${sequence(random)}`;
}

function newId(random) {
  if (random.chance(0.1)) return id(random);
  if (random.chance(0.5)) reached++;
  return `${millis(reached)}-${random.chance(0.85) ? '*' : sequence(random)}`;
}

const bound = (extreme) => (random) =>
  random.chance(0.5)
    ? extreme
    : `${random.pick(['', '', '('])}${random.chance(0.05) ? random.pick('-+') : id(random)}`;
const groupName = (random) => random.pick(['g', 'g', 'g', 'g', 'g', 'g2', 'g2', 'other', '']);
const consumerName = (random) => random.pick(['ann', 'ann', 'anna', 'bob', '', 'c'.repeat(40)]);
// Far apart, and far from what XCLAIM's IDLE gives, so that the running clock decides nothing.
const minIdle = (random) => random.pick([0, 0, 0, 0, 500_000, 5_000_000, -1]);
const sometimes = (random, probability, ...words) => (random.chance(probability) ? words : []);
const policy = (random) => sometimes(random, 0.5, random.pick(['KEEPREF', 'DELREF', 'ACKED', 'ACKED']));

function trimming(random) {
  const sign = random.pick([[], ['='], ['~'], ['~']]);
  const [strategy, threshold] = random.chance(0.5)
    ? ['MAXLEN', random.between(0, 14)]
    : ['MINID', id(random)];
  return [
    strategy,
    ...sign,
    threshold,
    ...sometimes(random, sign[0] === '~' ? 0.4 : 0.03, 'LIMIT', smallCount(random)),
  ];
}

function fields(random) {
  if (random.chance(0.6)) return ['f', element(random)];
  return random.several(1, 3, () => [random.pick(['f', 'g', '1', '']), element(random)]).flat();
}

function xadd(generator) {
  const { random } = generator;
  if (random.chance(0.05)) return generator.valid();
  const [pid, iid] = [generator.word('pid'), generator.word('iid')];
  const automatic = era === FUTURE && random.chance(0.5);
  return [
    ...['XADD', generator.key(), ...sometimes(random, 0.1, 'NOMKSTREAM')],
    ...sometimes(random, 0.15, ...policy(random), ...trimming(random)),
    ...sometimes(
      random,
      automatic ? 0.7 : 0.02,
      ...random.pick([
        ['IDMP', pid, iid],
        ['IDMPAUTO', pid],
      ]),
    ),
    ...[automatic ? '*' : newId(random), ...fields(random)],
  ];
}

function reading(generator, position) {
  const { random } = generator;
  const keys = random.several(1, random.pick([1, 1, 3]), () => generator.key());
  return [
    ...sometimes(random, 0.6, 'COUNT', smallCount(random)),
    ...sometimes(random, 0.08, 'BLOCK', generator.word('timeout')),
    ...['STREAMS', ...keys, ...keys.map(() => (random.chance(0.25) ? id(random) : position()))],
  ];
}

function xreadgroup(generator) {
  const { random } = generator;
  return [
    ...['XREADGROUP', 'GROUP', groupName(random), consumerName(random)],
    ...sometimes(random, 0.15, 'NOACK'),
    ...sometimes(random, 0.3, 'CLAIM', minIdle(random)),
    ...reading(generator, () => (random.chance(0.9) ? '>' : '0')),
  ];
}

const wordsAfter = (argv, keyword) => argv.filter((_, index) => keyword.test(argv[index - 1]));
const isBrief = (word) => /^[1-9]\d{0,3}$/.test(word);

function dependsOnClock(argv) {
  const name = argv[0].toUpperCase();
  // The server's timer forgets the producer of an old entry, and serves a client that is blocked with CLAIM.
  if (name === 'XIDMPRECORD') return era < FUTURE || !/^\d{13}/.test(argv[4]);
  if (/ CLAIM .*BLOCK|BLOCK .*CLAIM/i.test(argv.join(' '))) return true;
  // An IDMP that finds the ids used up leaves a producer with no messages, until the timer's next round.
  if (name === 'XADD' && era === FUTURE && argv.some((word) => word.startsWith(MAX_PART))) return true;
  if (name === 'XADD') return argv.includes('*') && !(era === FUTURE && KEYS.includes(argv[1]));
  if (name === 'XSETID') return era === FUTURE && !argv[2]?.startsWith('5000000');
  if (name === 'XCFGSET') return wordsAfter(argv, /^IDMP-DURATION$/i).some(isBrief);
  const durations = wordsAfter(argv, /^(CLAIM|IDLE)$/i);
  return (/CLAIM$/.test(name) ? [argv[4], ...durations] : durations).some(isBrief);
}

/** Exact, but for the integers that `isTime(siblings, index)` picks out. */
function apartFromTimes(isTime) {
  const compare = (expected, actual) => {
    if (
      !Array.isArray(expected.value) ||
      expected.value.length !== actual.value?.length ||
      expected.type !== actual.type
    )
      return exact(expected, actual);
    return expected.value.every((item, index) => {
      const other = actual.value[index];
      const areTimes =
        [item, other].every(({ type, value }) => type === ':' && value >= 0) && isTime(expected.value, index);
      return areTimes ? Math.abs(item.value - other.value) < 30_000 : compare(item, other);
    });
  };
  return compare;
}

const isNamedTime = (items, index) => /^(idle|inactive|seen-time|active-time)$/.test(items[index - 1]?.value);
// A pending entry ends with a time and a count of deliveries.
const isDeliveryTime = (items, index) => items.length <= 4 && index === items.length - 2 && index > 0;

export default {
  keys: KEYS,
  config: (random) => ({
    'stream-node-max-entries': random.pick([0, 1, 2, 3, 5, 100]),
    'stream-node-max-bytes': random.pick([0, 1, 60, 120, 4096, 4096]),
    'stream-idmp-maxsize': random.pick([1, 3, 100]),
    'stream-idmp-duration': 3600,
  }),
  setup(random) {
    era = random.pick([0n, 0n, 250n, FUTURE, FUTURE, MAX_PART - 30n]);
    reached = 1;
    return KEYS.filter(() => era === FUTURE || random.chance(0.85)).flatMap((key) => [
      ['XADD', key, `${era}-1`, 'f', 'v'],
      ...random.several(0, 10, () => ['XADD', key, newId(random), ...fields(random)]),
      ...['g', 'g2'].filter(() => random.chance(0.8)).map((name) => ['XGROUP', 'CREATE', key, name, 0]),
    ]);
  },
  weights: {
    XADD: 9,
    XREADGROUP: 6,
    XCLAIM: 3,
    XNACK: 2,
    XTRIM: 2,
    XPENDING: 2,
    'XGROUP CREATE': 2,
    XACKDEL: 2,
  },
  words: {
    id,
    'last-id': id,
    'max-deleted-id': id,
    start: bound('-'),
    end: bound('+'),
    group: groupName,
    consumer: consumerName,
    threshold: (random) => (random.chance(0.5) ? smallCount(random) : id(random)),
    'min-idle-time': minIdle,
    ms: [0, -5, 1_000_000, 2_000_000, 10_000_000],
    'unix-time-milliseconds': [-1, 0, 1000, 1000, 2000, 4e12],
    'entries-read': (random) => random.between(-2, 20),
    'entries-added': (random) => random.between(-1, 40),
    seconds: [0, 10_000, 86_400, 86_401],
    pid: ['p', 'p', 'p', 'p2', 'q', ''],
    iid: ['a', 'a', 'b', 'c', 'd', 'e', 'i'.repeat(40), ''],
  },
  generate: {
    XADD: xadd,
    XTRIM: (generator) => [
      'XTRIM',
      generator.key(),
      ...trimming(generator.random),
      ...policy(generator.random),
    ],
    XREAD: (generator) => ['XREAD', ...reading(generator, () => generator.random.pick('$+0'))],
    XREADGROUP: xreadgroup,
    // Sent as streams' own, because a key that goes would take the future with it.
    XLEN: (generator) =>
      era === FUTURE || generator.random.chance(0.6)
        ? generator.valid()
        : generator.random.pick([
            ['DEL', generator.key()],
            ['COPY', generator.key(), generator.key(), 'REPLACE'],
            ['COPY', ...KEYS, 'REPLACE'],
            ['RENAME', generator.key(), generator.key()],
          ]),
  },
  accept: (argv) => !dependsOnClock(argv),
  compare: {
    XPENDING: apartFromTimes(isDeliveryTime),
    XREADGROUP: apartFromTimes(isDeliveryTime),
    'XINFO CONSUMERS': apartFromTimes(isNamedTime),
    'XINFO STREAM': apartFromTimes(
      (items, index) => isNamedTime(items, index) || isDeliveryTime(items, index),
    ),
  },
  skip: { 'XGROUP HELP': 'its text is our own', 'XINFO HELP': 'its text is our own' },
  read: {
    stream: (key) => [
      ['XINFO', 'STREAM', key, 'FULL', 'COUNT', 0],
      ['MEMORY', 'USAGE', key, 'SAMPLES', 0],
    ],
  },
};
