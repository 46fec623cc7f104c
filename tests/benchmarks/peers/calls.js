import { execFileSync } from 'node:child_process';
import RedisMock from 'ioredis-mock';
import { createInMemoryClient } from 'js-redis-server';
import { createLab } from '../../../dist/index.js';
import { withReference } from '../../support/reference.js';
import { alternate, geometricMean, milliseconds, report } from './measure.js';

const KEYS = 7000;
const CALLS = 49_000;
const WORK = {
  SET: (key, i) => [`string:${key}`, `value:${i}`],
  GET: (key) => [`string:${key}`],
  HSET: (key, i) => [`hash:${key}`, `field:${i}`, `value:${i}`],
  LPUSH: (key, i) => [`list:${key}`, `value:${i}`],
  ZADD: (key, i) => [`ranks:${key}`, i, `member:${i}`],
};

/** Each round starts empty but for the strings, and leaves 7 elements in each collection. */
async function rate(command, send) {
  await send('FLUSHALL', []);
  for (let key = 0; key < KEYS; key++) await send('SET', WORK.SET(key, key));
  const calls = Array.from({ length: CALLS }, (_, i) => WORK[command](i % KEYS, i));
  const time = await milliseconds(async () => {
    for (const args of calls) {
      const reply = send(command, args);
      if (reply instanceof Promise) await reply;
    }
  });
  return (CALLS / time) * 1000;
}

export async function measureCalls() {
  const [lab, mock, server] = [await createLab(), new RedisMock(), await createInMemoryClient()];
  const rows = [];
  for (const command of Object.keys(WORK)) {
    const rates = await alternate(
      () => rate(command, (name, args) => lab.call(name, ...args)),
      () => rate(command, (name, args) => mock[name.toLowerCase()](...args)),
      () => rate(command, (name, args) => server.command(name, ...args.map(String))),
    );
    report(`lab.call ${command}, per second; ioredis-mock`, rates[0], rates[1]);
    rows.push(rates);
  }
  const [ours, mocks, servers] = [0, 1, 2].map((index) => geometricMean(rows.map((row) => row[index])));
  report('  geometric mean; ioredis-mock', ours, mocks, { least: 2.5 });
  report('  geometric mean; js-redis-server', ours, servers);
  lab.close();
  server.close();
}

function inFreshProcess(code) {
  const timed = `const start = performance.now(); ${code}; console.log(performance.now() - start); process.exit()`;
  const cwd = new URL('.', import.meta.url);
  return Number(execFileSync(process.execPath, ['--input-type=module', '-e', timed], { cwd }));
}

export async function measureStarts() {
  const first = await alternate(
    () =>
      inFreshProcess(
        "(await (await import('../../../dist/index.js')).createLab()).call('EVAL', 'return 1', 0)",
      ),
    () => inFreshProcess("await new (await import('ioredis-mock')).default().eval('return 1', 0)"),
  );
  report('import to the first reply, an EVAL, ms; ioredis-mock', ...first, { most: 0.3 });

  async function openAndClose(count) {
    for (let i = 0; i < count; i++) {
      const lab = await createLab();
      lab.call('SET', 'key', i);
      lab.close();
    }
  }
  async function startRedis() {
    const start = performance.now();
    let time;
    await withReference(() => (time = performance.now() - start));
    return time;
  }
  const next = await alternate(async () => (await milliseconds(() => openAndClose(200))) / 200, startRedis);
  report('one more lab, ms; starting redis-server', ...next, { most: 0.05 });

  const before = process.memoryUsage.rss() / 1e6;
  await openAndClose(10_000);
  report('resident MB after 10,000 labs; before them', process.memoryUsage.rss() / 1e6, before, {
    most: 1.1,
  });
}
