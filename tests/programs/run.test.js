import { describe, expect, test } from 'vitest';
import { isProgram, isProgramFence } from '../../web/core/program/source.ts';
import { createEngine } from '../support/engine.js';
import { run, runSource } from './support.js';

async function outputOf(body) {
  const { failure, output } = await run(body);
  expect(failure).toBeNull();
  return output;
}

describe('time', () => {
  test("sleep, timers and dates are on the lab's clock", async () => {
    const output = await outputOf(`const redis = connect(), start = Date.now();
      await redis.set('otp', 1, 'EX', 60);
      let ticks = 0;
      const timer = setInterval(() => ticks++, 1000);
      await sleep(60500);
      clearInterval(timer);
      await new Promise((resolve) => setTimeout(resolve, 2000));
      console.log(await redis.get('otp'), ticks, now() - start, new Date().toISOString().slice(0, 19), (await redis.time())[0] - start / 1000);`);
    expect(output).toEqual(['null 60 62500 2026-01-01T00:01:02 62']);
  });

  test('a slow command makes the others wait for its estimated time', async () => {
    const [quick, slow] = await outputOf(`const [ann, bob] = [connect('ann'), connect('bob')];
      directive(':repeat 200000 SADD big $i');
      const ping = async () => { const start = performance.now(); await bob.ping(); console.log(performance.now() - start); };
      await ping();
      await Promise.all([ann.sunionstore('copy', 'big'), sleep(1).then(ping)]);`);
    expect(Number(quick)).toBeLessThan(0.3);
    expect(Number(slow)).toBeGreaterThan(5);
  });

  test('a blocked command is woken by another client, or by its timeout', async () => {
    const output = await outputOf(`const [ann, bob] = [connect('ann'), connect('bob')], start = now();
      console.log(await ann.brpop('jobs', 2), now() - start);
      sleep(100).then(() => bob.lpush('jobs', 'one'));
      console.log(await ann.brpop('jobs', 0));`);
    expect(output).toEqual([expect.stringMatching(/^null 200[01]$/), '["jobs","one"]']);
  });

  test('chance comes from the seed', async () => {
    const draw = async (seed) =>
      (await run('console.log(random(), Math.random(), crypto.randomUUID());', { seed })).output;
    expect(await draw(5)).toEqual(await draw(5));
    expect(await draw(5)).not.toEqual(await draw(6));
  });
});

describe('db and measure', () => {
  test('calls queue for its connections', async () => {
    const { output, database, measures } =
      await run(`db.configure({ latency: 20, connections: 2, rows: { a: { n: 1 } } });
      const rows = await Promise.all(Array.from({ length: 10 }, () => measure('read', () => db.get('a'))));
      console.log(rows[0], rows[0] === rows[1], await db.incr('n', 2), await db.del('n'), await db.get('n'), measure.of('read').count);`);
    expect(output).toEqual(['{"n":1} false 2 true null 10']);
    expect(database).toMatchObject({ reads: 11, writes: 2, longestQueue: 8 });
    expect(measures[0].max).toBeGreaterThan(75);
    expect(measures[0].max).toBeLessThan(125);
  });

  test('percentiles, rates and errors', async () => {
    const { measures } =
      await run(`for (let n = 1; n <= 100; n++) { measure('size', n); measure('tick'); await sleep(10); }
      await measure('task', async () => { throw new Error(); }).catch(() => {});`);
    expect(measures).toMatchObject([
      { name: 'size', kind: 'value', count: 100, p50: 50, p95: 95, p99: 99, max: 100 },
      { name: 'tick', kind: 'event', perSecond: 100 },
      { name: 'task', kind: 'duration', errors: 1 },
    ]);
    expect(measures[1].series.map(({ perSecond }) => perSecond)).toEqual(Array(50).fill(100));
  });
});

describe('failures of clients and servers', () => {
  test('a frozen worker loses its lock, and a killed one is passed over by Promise.all', async () => {
    const output = await outputOf(`const [ann, bob] = [connect('ann'), connect('bob')];
      await ann.set('lock', 'ann', 'PX', 100);
      freeze(ann, 150);
      console.log(await ann.get('lock'));
      setTimeout(() => kill(bob), 10);
      console.log(await Promise.all([(async () => bob.brpop('jobs', 0))(), ann.ping()]));
      await bob.ping().catch((error) => console.log(error.name));`);
    expect(output).toEqual(['null', '[null,"PONG"]', 'WorkerDied']);
  });

  test('while the server is down, commands wait, time out or are refused, by their options', async () => {
    const output = await outputOf(`const start = now();
      const tell = (name, options) => connect(name, options).incr('n').catch((error) => error.message).then((result) => console.log(name, result, now() - start >= 1000));
      directive(':fault down');
      setTimeout(() => directive(':fault off'), 1000);
      await Promise.all([tell('patient'), tell('quick', { enableOfflineQueue: false }), tell('timed', { commandTimeout: 50, maxRetriesPerRequest: 2 })]);`);
    expect(output).toEqual([
      expect.stringMatching(/^quick .*enableOfflineQueue.* false$/),
      'timed Command timed out false',
      'patient 1 true',
    ]);
  });

  test('clients of several nodes, and of a cluster', async () => {
    expect(
      await outputOf(`directive(':replica lag 50ms');
      const [primary, replica] = [connect('w'), connect('r', { node: 'replica' })];
      await primary.set('a', 1);
      console.log(await replica.get('a'), await primary.get('a'), await sleep(60), await replica.get('a'));`),
    ).toEqual(['null 1 undefined 1']);
    expect(
      await outputOf(`directive(':cluster 3'); const redis = connect();
      console.log(await redis.set('a', 1), await redis.set('b', 2), await redis.mget('a', 'b').catch((error) => error.message.split(' ')[0]));`),
    ).toEqual(['OK OK CROSSSLOT']);
  });
});

test("a story's script leaves a lab as the program did, whatever its words", async () => {
  const words = [
    '',
    '#',
    '// x',
    '--',
    '=>',
    '$now',
    '$i',
    '<<END',
    'a\nb',
    '"',
    '\\',
    'a;',
    '“x”',
    'привет',
    '\udcff',
    '\u202e',
    '(why)',
    '#中文',
  ];
  const { story, engine, failure } = await run(`const redis = connect('a');
    await redis.rpush('list', ${JSON.stringify(words)});
    for (const word of ${JSON.stringify(words)}) await redis.set(word, word, 'PX', 5000);
    await db.set('x\\n:reset', '\\n:reset');
    await sleep(1234);
    connect('b').blpop('none', 0);
    await sleep(1);`);
  expect(failure).toBeNull();
  const other = createEngine();
  const { steps } = other.start(story.script).resume();
  expect(steps.filter(({ error }) => error)).toEqual([]);
  expect(other.saveRdb()).toEqual(engine.saveRdb());
});

describe('a program that goes wrong', () => {
  test.each([
    ['a loop', 'let n = 0;\nwhile (true) n++;', 'loop', [3]],
    ['a loop that catches', 'for (;;) try { await (async () => { for (;;); })(); } catch {}', 'loop', [2]],
    ['a loop of promises', 'for (;;) await null;', 'loop', [2]],
    ['a regular expression', "/(a*)*b/.test('a'.repeat(60));", 'loop', [2]],
    ['too much memory', 'const all = [];\nfor (;;) all.push(new Array(1e6).fill(1));', 'memory', [3, null]],
    [
      'a text that doubles',
      "let text = 'a';\nfor (;;) text = (text + text).toUpperCase();",
      'memory',
      [3, null],
    ],
    ['recursion', 'const f = () => f() + 1;\nf();', 'error', [2]],
    ['a wait for a key', "await sleep(1);\nawait connect().blpop('jobs', 0);", 'stuck', [3]],
    ['a wait for nothing', 'await sleep(1);\nawait new Promise(() => {});', 'stuck', [3]],
    ['an error reply', "await sleep(1);\nawait connect().call('NONSENSE');", 'error', [3]],
    ['an error in a timer', 'setTimeout(async () => null.x, 1);\nawait sleep(5);', 'error', [2]],
    ['a syntax error', 'let a;\nlet = = 1;', 'error', [3]],
    ['a wrong directive', "directive(':advance soon');", 'error', [2]],
    ['a node that is not there', "await connect('a', { node: 'n9' }).ping();", 'error', [2]],
    ['a check that is caught', "try { check(false, 'no'); } catch {}", 'check', [2]],
    ['a check of a promise', "check(connect().get('a'));", 'error', [2]],
  ])('%s is named with its line, and the lab is whole', async (_, body, kind, lines) => {
    const { failure, engine } = await run(body);
    expect(failure.kind).toBe(kind);
    expect(lines).toContain(failure.line);
    expect(engine.start('PING').resume().steps[0].text).toBe('PONG');
    expect(await outputOf('console.log(1)')).toEqual(['1']);
  });

  test('it reaches nothing outside', async () => {
    const names = [
      'fetch',
      'process',
      'require',
      'window',
      'self',
      'localStorage',
      'XMLHttpRequest',
      'WebAssembly',
      'std',
      'os',
      'kvlabHost',
      'kvlabHear',
    ];
    expect(
      await outputOf(`console.log(${JSON.stringify(names)}.filter((name) => name in globalThis));`),
    ).toEqual(['[]']);
    const { failure } = await runSource("import Redis from 'ioredis';\nexport default () => new Redis();");
    expect(failure.message).toContain('can import nothing, such as "ioredis"');
  });

  test('a file with a byte order mark and CRLF has the same lines', async () => {
    const { failure } = await runSource(
      '\ufeffexport default ({ check }) => {\r\n\r\n  check(false);\r\n};\r\n',
    );
    expect(failure).toEqual({ kind: 'check', message: '', line: 3 });
  });
});

test('a program is told from a script by its text, and a block by its fence', () => {
  const texts = [
    '// a\nexport default async function () {}',
    '\ufeffexport default f',
    'SET export default',
    'export REDIS_URL=x',
    'GET a',
  ];
  expect(texts.map(isProgram)).toEqual([true, true, false, false, false]);
  const fences = [
    'js kvlab',
    'JavaScript title="a" kvlab',
    'js',
    'js title="kvlab"',
    'js kvlab.js',
    'redis kvlab',
  ];
  expect(fences.map(isProgramFence)).toEqual([true, true, false, false, false, false]);
});
