import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { referenceFolder } from '../../../scripts/lib/toolchain.js';
import { freePort, withReference } from '../../support/reference.js';
import { alternate, geometricMean, milliseconds, report } from './measure.js';

const { instantiate } = await import('../../../web/core/bindings.ts');
const { Engine } = await import('../../../web/core/engine.ts');

const built = (name) => fileURLToPath(new URL(`../../../dist/${name}`, import.meta.url));
const tools = await referenceFolder();
const MILLION = 1_000_000;

function benchmarkRate(port, command) {
  // redis-benchmark can take its end for a lost connection unless the requests make whole pipelines.
  const flags = `-p ${port} -P 64 -c 1 -n 512000 -r 1000 -t ${command} --csv`.split(' ');
  const table = execFileSync(join(tools, 'redis-benchmark'), flags, { encoding: 'utf8' });
  return Number(JSON.parse(`[${table.trim().split('\n').at(-1)}]`)[1]);
}

export async function measureServing() {
  const port = await freePort();
  const server = spawn(process.execPath, [built('cli.js'), 'serve', '--port', port]);
  await once(server.stdout, 'data');
  try {
    await withReference(async (redis) => {
      const rows = [];
      for (const command of ['SET', 'GET', 'HSET', 'LPUSH', 'SADD', 'ZADD']) {
        rows.push(await alternate(...[port, redis.port].map((each) => () => benchmarkRate(each, command))));
        report(`kvlab serve ${command}, per second; Redis`, ...rows.at(-1));
      }
      const means = [0, 1].map((index) => geometricMean(rows.map((row) => row[index])));
      report('  geometric mean', ...means, { least: 1.1 });
    });
  } finally {
    server.kill();
  }
}

/** In an instance of its own, so that the end of the heap is this fill's. */
async function fill(command, size) {
  const bindings = await instantiate(readFileSync(built('kvlab.wasm')));
  const engine = new Engine(bindings);
  const emptyHeap = bindings.heapEnd();
  const time = await milliseconds(() => engine.start(`:repeat ${size} ${command}`).resume());
  return { time, heap: bindings.heapEnd() / 1e6, growth: (bindings.heapEnd() - emptyHeap) / 1e6 };
}

function requestsFor(command) {
  const bulk = (word) => `$${word.length}\r\n${word}\r\n`;
  const request = (words) => `*${words.length}\r\n${words.map(bulk).join('')}`;
  return Buffer.from(
    Array.from({ length: MILLION }, (_, i) => request(command.replaceAll('$i', i + 1).split(' '))).join(''),
  );
}

export const measureRun = () =>
  withReference(async (redis) => {
    const input = Array.from({ length: 200_000 }, (_, i) => `SET key:${i} value:${i}\r\n`).join('');
    const time =
      (program, ...args) =>
      () =>
        milliseconds(() => execFileSync(program, args, { input }));
    const times = await alternate(time(process.execPath, built('cli.js'), 'run'), () => {
      redis.cli('FLUSHALL\n');
      return time(join(tools, 'redis-cli'), '-p', redis.port, '--pipe')();
    });
    report('kvlab run of 200,000 lines, ms; redis-cli --pipe', ...times, { most: 4 });
  });

export const measureFills = () =>
  withReference(async (redis) => {
    for (const command of ['HSET k f$i v$i', 'RPUSH k v$i', 'SADD k m$i', 'ZADD k $i m$i']) {
      const input = requestsFor(command);
      // A byte more makes up for the digit less, so that the elements of both fills are of one size.
      const smallCommand = command.replaceAll(/(?<=[a-z])\$i/g, '0$&');
      let small, large;
      const [smallTime, largeTime, pipeTime] = await alternate(
        async () => (small = await fill(smallCommand, MILLION / 10)).time,
        async () => (large = await fill(command, MILLION)).time,
        () => {
          redis.cli('FLUSHALL\n');
          return milliseconds(() =>
            execFileSync(join(tools, 'redis-cli'), ['-p', redis.port, '--pipe'], { input }),
          );
        },
      );
      const usedMemory = /used_memory:(\d+)/.exec(redis.cli('INFO memory\n'))[1] / 1e6;
      report(`:repeat 1000000 ${command}, ms; redis-cli --pipe`, largeTime, pipeTime, { most: 1 });
      report('  ms; a tenth of the elements', largeTime, smallTime, { most: 15 });
      report('  growth of the heap, MB; a tenth of the elements', large.growth, small.growth, { most: 11 });
      report('  heap, MB; used_memory', large.heap, usedMemory, { most: 1 });
    }
  });
