// node tests/benchmarks/meter.js
// What counting work costs: the engine beside a build of it with the meter compiled out. Fails above 10%.
import { readFileSync } from 'node:fs';
import { buildWasm } from '../../scripts/lib/cmake.js';
import '../support/from-source.js';
import { encode } from '../support/resp.js';

const { instantiator } = await import('../../web/core/bindings.ts');
const { Engine } = await import('../../web/core/engine.ts');

const MOST_LOSS = 0.1;
/** Where an instance's memory happens to lie changes its speed by more than the meter does. */
const INSTANCES = 8;
const ROUNDS = 25;
const SIZE = 10_000;

const batch = (count, command) =>
  Buffer.concat(Array.from({ length: count }, (_, i) => encode(command((i * 7919) % SIZE))));

/** In order: each reads what those before it wrote. Pipelined, so that no JavaScript hides the difference. */
const LOADS = {
  SET: batch(SIZE, (i) => ['SET', `key:${i}`, i]),
  GET: batch(SIZE, (i) => ['GET', `key:${i}`]),
  HSET: batch(SIZE, (i) => ['HSET', 'hash', `f${i}`, i]),
  HGETALL: batch(5, () => ['HGETALL', 'hash']),
  'HSET on a listpack': batch(SIZE, (i) => ['HSET', 'small', `f${i % 100}`, i]),
  ZADD: batch(SIZE, (i) => ['ZADD', 'zset', i, `m${i}`]),
  ZRANK: batch(SIZE, (i) => ['ZRANK', 'zset', `m${i}`]),
  RPUSH: batch(SIZE, (i) => ['RPUSH', 'list', `v${i}`]),
  'LRANGE 0 99': batch(1000, () => ['LRANGE', 'list', 0, 99]),
};

async function build(options) {
  await buildWasm(options);
  const built = (name) => new URL(`../../${options.folder}/${name}`, import.meta.url);
  const { default: glue } = await import(built('kvlab.js'));
  return { instantiate: await instantiator(readFileSync(built('kvlab.wasm')), glue), least: {} };
}

/** Keeps in `least` each load's shortest time so far: a busy machine can only add to one. */
function playRound({ bindings, least }) {
  const engine = new Engine(bindings);
  const connection = engine.connect();
  for (const [name, requests] of Object.entries(LOADS)) {
    const start = performance.now();
    engine.exchange(connection, requests);
    least[name] = Math.min(least[name] ?? Infinity, performance.now() - start);
  }
  engine.close();
}

const counting = await build({ folder: 'build/wasm' });
const bare = await build({ folder: 'build/wasm-without-meter', flags: '-DKVLAB_WITHOUT_METER' });
for (let instance = 0; instance < INSTANCES; instance++) {
  for (const side of [counting, bare]) side.bindings = await side.instantiate();
  for (let round = 0; round < ROUNDS; round++) [counting, bare].forEach(playRound);
}

const rows = {};
for (const name in LOADS) {
  const loss = 1 - bare.least[name] / counting.least[name];
  if (loss > MOST_LOSS) process.exitCode = 1;
  rows[name] = {
    'counting, ms': Number(counting.least[name].toFixed(2)),
    'not counting, ms': Number(bare.least[name].toFixed(2)),
    'throughput lost, %': Number((loss * 100).toFixed(1)),
  };
}
console.table(rows);
