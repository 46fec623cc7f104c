// How fast programs are simulated and explored.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import Redis from 'ioredis';
import { explore } from '../../dist/node.js';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const ROUNDS = 3;
const SCHEDULES = 2000;

const MINUTE = `export default async function ({ connect, db, sleep, random, measure }) {
  const redis = connect('api');
  const read = async (key) => (await redis.get(key)) ?? redis.set(key, await db.get(key), 'EX', 10);
  for (let sent = 0; sent < 60000; sent++) {
    measure('request', () => read('row:' + Math.floor(random() * 1000)));
    await sleep(1);
  }
}`;
const COUNTER = `export default async function ({ connect, check }) {
  const [ann, bob] = [connect('ann'), connect('bob')];
  await Promise.all([ann.incr('n'), bob.incr('n')]);
  check((await ann.get('n')) === '2');
}`;

async function medianSeconds(work) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const started = performance.now();
    await work();
    times.push((performance.now() - started) / 1000);
  }
  return times.sort((a, b) => a - b)[ROUNDS >> 1];
}

function kvlab(input, ...args) {
  const { status, stderr } = spawnSync(process.execPath, [CLI, ...args], { input });
  if (status !== 0) throw new Error(String(stderr));
}

async function counter({ Connector }) {
  const [ann, bob] = [new Redis({ Connector }), new Redis({ Connector })];
  await Promise.all([ann.incr('n'), bob.incr('n')]);
  if ((await ann.get('n')) !== '2') throw new Error('lost');
}

const rate = async (work) => Math.round(SCHEDULES / (await medianSeconds(work)));
console.log(
  `a minute of 1,000 cached reads a second: ${(await medianSeconds(() => kvlab(MINUTE, 'run'))).toFixed(2)} s`,
);
console.log(
  `kvlab explore: ${await rate(() => kvlab(COUNTER, 'explore', '-', '--runs', SCHEDULES))} schedules a second`,
);
console.log(
  `explore on ioredis: ${await rate(() => explore(counter, { runs: SCHEDULES }))} schedules a second`,
);
