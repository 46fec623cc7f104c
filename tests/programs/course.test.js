// The course's programs, and what their lessons say of them.
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { asksForCode } from '../../web/core/exercise-format.ts';
import { parseLesson } from '../../web/core/lesson.ts';
import { judgeProgram } from '../../web/core/program/exercise.ts';
import { bindings, createEngine } from '../support/engine.js';
import { explore, runner, runSource } from './support.js';

const FOLDER = new URL('../../examples/', import.meta.url);
const lessons = readdirSync(FOLDER)
  .filter((file) => file.endsWith('.en.md'))
  .map((file) => [
    file.slice(3, -6),
    parseLesson(bindings, readFileSync(new URL(file, FOLDER), 'utf8')).parts,
  ]);
const exercises = Object.fromEntries(
  lessons.flatMap(([id, parts]) =>
    parts.filter((part) => part.checks && asksForCode(part)).map((part) => [id, part]),
  ),
);
const programs = Object.fromEntries(
  lessons.flatMap(([id, parts]) =>
    parts.filter(({ kind }) => kind === 'program').map(({ source }) => [id, source]),
  ),
);

async function failuresOf(exercise, answer) {
  const { checks } = await judgeProgram(runner, () => createEngine(), exercise, answer);
  return checks.flatMap(({ failure }) => failure?.failure ?? []);
}

test.each(Object.entries(exercises))(
  '%s: the solution passes, and neither the start nor an empty function does',
  async (_, exercise) => {
    expect(await failuresOf(exercise, exercise.solution)).toEqual([]);
    expect(await failuresOf(exercise, exercise.start)).not.toEqual([]);
    expect(await failuresOf(exercise, exercise.start.replace(/\{\n[^]*/, '{}'))).not.toEqual([]);
  },
);

test.each([
  ['stampede', "await redis.set('page', html, 'EX', 60);", "$& await redis.del('rebuild');"],
  ['stampede', ", 'EX', 5)", ')'],
  ['invalidation', /^.*const mark = .*$/m, "const mark = 'wait:';"],
  ['fixed-window', ", 'NX'", ''],
  ['fixed-window', '.multi()', '.pipeline()'],
  ['lost-job', 'await send(job);', "await redis.lrem('taken', 1, job); $&"],
  ['fail-open', "  redis.set('price'", "  await redis.set('price'"],
])('%s: a near miss fails (%s)', async (id, part, replacement) => {
  const exercise = exercises[id];
  expect(await failuresOf(exercise, exercise.solution.replace(part, replacement))).toMatchObject([
    { kind: 'check' },
  ]);
});

test.each(['invalidation', 'lock'])('%s: Run passes, and exploring finds the race', async (id) => {
  expect((await runSource(programs[id])).failure).toBeNull();
  expect((await explore(programs[id])).found.failure.kind).toBe('check');
});

async function resultOf(id, setup) {
  const result = await runSource(programs[id], { storyLimit: 0, ...setup });
  expect(result.failure).toBeNull();
  const most = (name, field, from, to) => {
    const { series } = result.measures.find((each) => each.name === name);
    return Math.max(
      ...series.filter(({ at }) => at > from * 1000 && at <= to * 1000).map((stretch) => stretch[field]),
    );
  };
  return { ...result, most };
}

test('expiry: the Map answers as the lab does', async () => {
  expect((await resultOf('expiry')).output).toEqual([
    'Map:   row-3 2',
    'Redis: row-3 2',
    'Map:   null 1',
    'Redis: null 1',
  ]);
});

test('cache-aside: the p95 jumps when the copies expire', async () => {
  const { most } = await resultOf('cache-aside');
  expect(most('request', 'p95', 3, 8)).toBeLessThan(1);
  expect(most('request', 'p95', 8, 10)).toBeGreaterThan(8);
});

test('stampede: jitter takes the queue away', async () => {
  const { most } = await resultOf('stampede');
  expect(most('request', 'p95', 0, 22)).toBeGreaterThan(5 * most('request', 'p95', 23, 46));
});

test('fail-open: the database takes the whole load, and no request fails', async () => {
  const { most, measures } = await resultOf('fail-open');
  expect([most('query', 'perSecond', 0, 10), most('query', 'perSecond', 11, 13)]).toEqual([0, 200]);
  expect(most('query', 'perSecond', 14, 15)).toBeGreaterThan(50);
  expect(measures.find(({ name }) => name === 'request').errors).toBe(0);
});

test('order-service: without Redis the queue and the p95 grow', async () => {
  expect((await resultOf('order-service')).most('request', 'p95', 0, 30)).toBeLessThan(16);
  const { most, database, measures } = await resultOf('order-service', {
    outage: { fromMs: 10_000, toMs: 15_000 },
  });
  expect(most('request', 'p95', 10, 16)).toBeGreaterThan(200);
  expect(most('request', 'p95', 20, 30)).toBeLessThan(16);
  expect(database.longestQueue).toBeGreaterThan(100);
  expect(measures).toMatchObject([{ name: 'request', errors: 0 }, { name: 'unqueued' }]);
});
