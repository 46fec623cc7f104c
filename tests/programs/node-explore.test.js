// `explore` of the built package, on the real ioredis.
import { setTimeout as wait } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import Redis6 from 'ioredis';
import Redis5 from 'ioredis-5';
import { explore } from '../../dist/node.js';
import { repliesOf } from '../support/engine.js';

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
const rejectionOf = (promise) =>
  promise.then(
    () => null,
    (error) => error,
  );

describe.each([
  ['ioredis 6', Redis6],
  ['ioredis 5', Redis5],
])('%s', (_, Redis) => {
  const counter =
    (add) =>
    async ({ lab, Connector }) => {
      lab.call('SET', 'n', 10);
      const [ann, bob] = ['ann', 'bob'].map(
        (connectionName) => new Redis({ Connector, connectionName, db: 0 }),
      );
      await Promise.all([add(ann), sleep(3).then(() => add(bob))]);
      expect(await ann.get('n')).toBe('12');
      await ann.quit();
      bob.disconnect();
    };
  const readThenWrite = counter(async (redis) => redis.set('n', Number(await redis.get('n')) + 1));

  test('a race is found, with a seed and a script that repeat it', async () => {
    const error = await rejectionOf(explore(readThenWrite));
    expect(error).toMatchObject({ name: 'RaceError', cause: { name: 'AssertionError' } });
    expect(error.message).toContain(`{ seed: ${error.seed} }`);
    expect(error.script).toContain(':client bob');
    expect(repliesOf(error.script).at(-1)).toBe('"11"');
    expect(await rejectionOf(explore(readThenWrite, { seed: error.seed }))).toMatchObject({
      seed: error.seed,
      script: error.script,
    });
  });

  test('its mended twin passes', async () => {
    expect(
      await explore(
        counter((redis) => redis.incr('n')),
        { runs: 200 },
      ),
    ).toEqual({ runs: 200, inconclusive: 0 });
  });

  test('a pause outlasts a lock, at no cost in real time', async () => {
    const locking =
      (release) =>
      async ({ Connector }) => {
        const [ann, bob] = [new Redis({ Connector }), new Redis({ Connector })];
        const first = async () =>
          (await ann.set('lock', 'a', 'EX', 3600, 'NX')) && (await wait(20), release(ann));
        const second = async () => {
          while (!(await bob.set('lock', 'b', 'NX'))) await wait(600_000);
          expect(await bob.get('lock')).toBe('b');
        };
        await Promise.all([first(), wait(5).then(second)]);
      };
    expect((await rejectionOf(explore(locking((redis) => redis.del('lock'))))).script).toMatch(
      /stood still for \d{7} ms/,
    );
    await explore(
      locking((redis) => redis.call('DELEX', 'lock', 'IFEQ', 'a')),
      { runs: 200 },
    );
  });

  test('after a lost reply ioredis itself sends the command again', async () => {
    const charge = async ({ lab, Connector }) => {
      await new Redis({ Connector }).incrby('spent', 5);
      expect(lab.call('GET', 'spent')).toBe('5');
    };
    await explore(charge, { runs: 20 });
    expect(
      (await rejectionOf(explore(charge, { lostReplies: true }))).script.match(/^incrby/gim),
    ).toHaveLength(2);
  });

  test('a worker dies between its two commands', async () => {
    const hit = async ({ lab, Connector }) => {
      const redis = new Redis({ Connector });
      await Promise.allSettled([redis.incr('hits').then(() => redis.expire('hits', 60))]);
      expect(lab.call('TTL', 'hits')).not.toBe(-1);
    };
    expect((await rejectionOf(explore(hit, { deaths: true }))).script).toContain(':disconnect client-1');
  });

  test('transactions, blocking commands, messages, faults and binary values work', async () => {
    await explore(
      async ({ lab, Connector }) => {
        const [ann, bob] = [new Redis({ Connector, db: 2 }), new Redis({ Connector, db: 2 })];
        const bytes = Buffer.from([0xff, 0, 0xc3, 0xa9]);
        const [job] = await Promise.all([
          ann.brpopBuffer('jobs', 0),
          bob.multi().lpush('jobs', bytes).exec(),
        ]);
        expect(job[1]).toEqual(bytes);
        await ann.subscribe('news');
        const heard = new Promise((resolve) => ann.on('message', (_, text) => resolve(text)));
        await bob.publish('news', 'hi');
        expect(await heard).toBe('hi');
        lab.fault({ command: 'GET', delayMs: 400 });
        const start = Date.now();
        await bob.get('a');
        expect(Date.now() - start).toBeGreaterThanOrEqual(400);
      },
      { runs: 30 },
    );
  });
});

test('timers and the date outside a test stay real, during it and after it', async () => {
  const before = [setTimeout, Date.now, Math.random];
  const exploring = explore(async () => expect(new Date(Date.now()).getUTCFullYear()).toBe(2026), {
    runs: 300,
  });
  await sleep(5);
  expect(Math.abs(Date.now() - new Date().getTime())).toBeLessThan(1000);
  await exploring;
  expect([setTimeout, Date.now, Math.random]).toEqual(before);
});

test("it works under the runner's fake timers", async ({ onTestFinished }) => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  expect(
    await explore(async ({ Connector }) => (await sleep(50), new Redis6({ Connector }).ping()), { runs: 5 }),
  ).toMatchObject({ runs: 5 });
});

test('a wait that cannot end, and a wrong option, are named', async () => {
  await expect(explore(({ Connector }) => new Redis6({ Connector }).blpop('jobs', 0))).rejects.toThrow(
    'would wait for ever in blpop jobs 0',
  );
  await expect(explore(() => {}, { run: 5 })).rejects.toThrow('no option "run"');
});
