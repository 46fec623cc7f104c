import { describe, expect, test } from 'vitest';
import { planOf, seedOf } from '../../web/core/program/plan.ts';
import { stepsOf } from '../support/engine.js';
import { RACES } from './races.js';
import { explore, programOf, runSource } from './support.js';

describe.each(Object.entries(RACES))('%s', (_, { faulty, mended, options }) => {
  test.each([1, 2, 3])('is found with seed %i, and its seed and its script repeat it', async (seed) => {
    const { found } = await explore(faulty, { ...options, seed });
    expect(found?.failure.kind).toBe('check');
    expect(found.story.entries.length).toBeLessThan(100);

    const again = await runSource(faulty, { seed: found.seed });
    expect([again.failure, again.story]).toEqual([found.failure, found.story]);
    const told = found.story.entries.filter(({ kind, reply }) => kind === 'command' && reply !== null);
    const steps = stepsOf(found.story.script).filter(({ kind }) => kind !== 'directive');
    const scalars = (replies) => replies.map((reply) => (/^(\[|1\) |\(empty)/.test(reply) ? 'array' : reply));
    expect(scalars(steps.map(({ text }) => text.replace('(integer) ', '')))).toEqual(
      scalars(told.map(({ reply }) => reply)),
    );
  });

  test('is not found in its mended twin', async () => {
    expect(await explore(mended, { ...options, runs: 400 })).toMatchObject({ tried: 400, found: null });
  });

  if (Object.keys(options).length > 0) {
    test('is not found unless asked for', async () => {
      expect(await explore(faulty, { runs: 100 })).toEqual({ tried: 100, inconclusive: 0, found: null });
    });
  }
});

test('a story is shrunk to what the failure needs, and each step has its line', async () => {
  const { found } = await explore(RACES['read-then-write on a counter'].faulty);
  const steps = found.story.entries.filter(({ kind }) => kind === 'command');
  expect(steps.map(({ words, line }) => `${words[0]} ${line}`)).toEqual([
    'GET 4',
    'GET 4',
    'SET 4',
    'SET 4',
    'GET 6',
  ]);
  expect(found.failure).toEqual({ kind: 'check', message: 'an increment was lost', line: 6 });
  expect(planOf(found.seed)).toMatchObject({ pauses: false, incident: 'none' });
});

test('a program may ask for incidents itself, and a wrong option is named', async () => {
  const { faulty } = RACES['INCR without its EXPIRE'];
  expect((await explore(`export const explore = { deaths: true };\n${faulty}`)).found).not.toBeNull();
  const { found } = await explore(`export const explore = { death: true };\n${faulty}`);
  expect(found.failure.message).toContain('no option "death"');
});

test('a run that ends with its own client is not counted as clean or as failed', async () => {
  const result = await explore(
    programOf(`const redis = connect(); await redis.set('a', 1); check(await redis.get('a'));`),
    { deaths: true, runs: 50 },
  );
  expect(result.found).toBeNull();
  expect(result.inconclusive).toBeGreaterThan(10);
});

test('a client that polls does not starve the one that it waits for', async () => {
  const body = `const [ann, bob] = [connect('ann'), connect('bob')];
    await Promise.all([ann.set('go', 1), (async () => { while (!(await bob.get('go'))); })()]);`;
  expect(await explore(programOf(body), { runs: 60 })).toEqual({ tried: 60, inconclusive: 0, found: null });
});

test('a deadlock that only some schedules have is found', async () => {
  const body = `const [ann, bob] = [connect('ann'), connect('bob')];
    const heard = new Promise((resolve) => ann.on('message', resolve));
    await Promise.all([ann.subscribe('c'), sleep(1).then(() => bob.publish('c', 'hi')), heard]);`;
  expect((await explore(programOf(body))).found.failure).toEqual({ kind: 'stuck', message: '', line: 3 });
});

test("a schedule's seed holds its whole plan", () => {
  const plan = {
    chance: 2 ** 28 - 1,
    steps: 7,
    contested: 24,
    incident: 'failover',
    shuffles: true,
    firstDelay: false,
    secondDelay: true,
    pauses: true,
  };
  expect(planOf(seedOf(plan))).toEqual(plan);
  expect(Number.isSafeInteger(seedOf({ ...plan, steps: 1e9, contested: 1e9 }))).toBe(true);
  expect(planOf(12)).toBeNull();
});
