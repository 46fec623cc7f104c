const KEYS = ['g1', 'g2'];

// Most places lie near one point, at every scale, so that searches of every size find some.
const near = (middle, edges) => (random) =>
  random.chance(0.12)
    ? random.pick(edges)
    : random.chance(0.1)
      ? (random.fraction() * 2 - 1) * edges[0]
      : middle + (random.fraction() - 0.5) * 10 ** random.between(-5, 1);
const longitude = near(37.6, [180, -180, 179.99, -179.99, 0, 37.6, 37.6]);
const latitude = near(55.7, [85.05112878, -85.05112878, 81, -70, 0, 55.7, 55.7]);
const length = (random) => (random.chance(0.05) ? 0 : random.fraction() * 10 ** random.between(0, 5));
const member = (random) => (random.chance(0.02) ? 'x'.repeat(65) : `p${random.between(1, 15)}`);

const places = (random) => random.several(5, 20, () => [longitude(random), latitude(random), member(random)]);

// The last bit of a stored distance depends on the server's C library; geo.test.js allows for that. Here such
// results go to a key that nothing reads.
const UNREAD_KEY = 'distances';

function hidesStoredDistances(argv) {
  const isSearch = argv[0].toUpperCase() === 'GEOSEARCHSTORE';
  return argv.every(
    (word, index) => !/^STOREDIST$/i.test(word) || argv[isSearch ? 1 : index + 1] === UNREAD_KEY,
  );
}

export default {
  keys: KEYS,
  words: {
    longitude,
    latitude,
    member,
    destination: [...KEYS, 'a-string', UNREAD_KEY, UNREAD_KEY],
    member1: member,
    member2: member,
    radius: length,
    width: length,
    height: length,
    count: (random) => random.between(0, 12),
  },
  config: (random) => ({ 'zset-max-listpack-entries': random.pick([0, 5, 128]) }),
  setup: (random) => KEYS.map((key) => ['GEOADD', key, ...places(random).flat()]),
  accept: hidesStoredDistances,
  mixIn: ['ZADD'],
  weights: { GEOADD: 4, GEOSEARCH: 3 },
  generate: {
    GEOADD: (generator) =>
      generator.random.chance(0.5)
        ? generator.valid()
        : ['GEOADD', generator.key(), ...places(generator.random).flat()],
  },
};
