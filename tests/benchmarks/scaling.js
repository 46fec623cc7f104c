// node tests/benchmarks/scaling.js
// Ten times the elements may take at most fifteen times as long. The real server gets the same commands, pipelined.
import { createLab } from '../../dist/index.js';
import '../support/from-source.js';

const { connectToReference } = await import('../support/clients.js');
const { withReference } = await import('../support/reference.js');

const SIZES = [100_000, 1_000_000];
const MOST_RATIO = 15;
const ROUNDS = 3;
const PIPELINE = 10_000;
const COMMANDS = ['ZADD z $i m$i', 'HSET h f$i v$i', 'SADD s m$i', 'RPUSH l v$i', 'SET k$i v'];

async function onLab(command, size) {
  const lab = await createLab();
  const start = performance.now();
  lab.run(`:repeat ${size} ${command}`);
  const time = performance.now() - start;
  lab.close();
  return time;
}

async function onRedis(client, command, size) {
  await client.call('FLUSHALL');
  await client.call('CONFIG', 'RESETSTAT');
  const send = (i) => client.call(...command.replaceAll('$i', i).split(' '));
  for (let done = 0; done < size; done += PIPELINE) {
    await Promise.all(Array.from({ length: PIPELINE }, (_, i) => send(done + i + 1)));
  }
  const { value } = await client.call('INFO', 'commandstats');
  return new RegExp(`cmdstat_${command.split(' ')[0]}:calls=\\d+,usec=(\\d+)`, 'i').exec(value)[1] / 1000;
}

const rows = {};
await withReference(async (reference) => {
  const client = await connectToReference(reference);
  for (const command of COMMANDS) {
    const times = SIZES.map(() => Infinity);
    for (let round = 0; round < ROUNDS; round++) {
      for (const [at, size] of SIZES.entries()) times[at] = Math.min(times[at], await onLab(command, size));
    }
    const [small, large] = times;
    if (large / small > MOST_RATIO) process.exitCode = 1;
    rows[command] = {
      '100,000, ms': Math.round(small),
      '1,000,000, ms': Math.round(large),
      ratio: Number((large / small).toFixed(1)),
      'Redis inside the command, 1,000,000, ms': Math.round(await onRedis(client, command, SIZES[1])),
    };
  }
  client.close();
});
console.table(rows);
