import { expect, test } from 'vitest';
import { createEngine, stepsOf } from '../../support/engine.js';
import { TABLE } from './table.js';

const SMALL = 32;
const LARGE = 1024;
/** Room for constant terms and for chance, far below the 32 times that separate O(1) from O(N). */
const SLACK = 4;
/** What every command does, about; it keeps a chain of three from looking like growth over a chain of one. */
const FIXED_EFFORT = 3;
/** The large encodings from the first element on, with nodes small enough for there to be many. */
const LARGE_ENCODINGS = [
  ...['hash-max-listpack', 'set-max-intset', 'set-max-listpack', 'zset-max-listpack'].map(
    (setting) => `${setting}-entries 0`,
  ),
  'list-max-listpack-size 2 stream-node-max-entries 2',
].join(' ');

function lastStep(data, use, n, m) {
  const repeat = (_, part) => Array.from({ length: m }, (_, i) => part.replaceAll('%i', i + 1)).join(' ');
  // Moving the clock lets the keyspace finish a rehash.
  const script = `CONFIG SET ${LARGE_ENCODINGS}; ${data}; :advance 1s; ${use}`
    .replace(/«(.*?)»/g, repeat)
    .replace(/%([nhm])/g, (_, letter) => ({ n, h: n / 2, m })[letter])
    .replaceAll('; ', '\n');
  const replyBefore = (_, at) =>
    stepsOf(script.slice(0, script.lastIndexOf('\n', at)), { escape: true }).at(-1).text;
  const steps = stepsOf(script.replace(/%r/, replyBefore), { maxLines: 1 }).filter(
    ({ kind }) => kind !== 'message',
  );
  expect(steps.slice(0, -1).find(({ error }) => error)).toBeUndefined();
  return steps.at(-1);
}

/** Counted work, with the reply and the copied bytes that some commands spend all their time on. */
const effort = ({ work, counts: { replyItems = 0, copiedBytes = 0 } }) =>
  FIXED_EFFORT + work + replyItems + copiedBytes / 64;

const evaluate = (formula, values) =>
  Function(...Object.keys(values), `return ${formula}`)(...Object.values(values));

/** The documented complexity at the sizes that the step reports. A script here reads all n fields. */
function documented({ complexity, sizes }, n) {
  if (!complexity) return n;
  const formula = complexity.replaceAll('O(', '(').replaceAll(')log', ')*log');
  const values = Object.fromEntries(sizes.map(({ symbol, value }) => [symbol, value]));
  return Math.max(1, evaluate(formula, { ...values, log: (size) => Math.log2(Math.max(size, 2)) }));
}

const rows = Object.entries(TABLE).flatMap(([data, lines]) =>
  lines.map((line) => {
    const [use, notes = ''] = line.split(/ ?=> /);
    const sizes = Object.fromEntries([...notes.matchAll(/(\w)=(\S+)/g)].map((match) => match.slice(1)));
    return { data, use, sizes, fails: notes.includes('fails'), atMost: notes.includes('at-most') };
  }),
);

function checkedStep({ data, use, sizes, fails }, n, m) {
  const step = lastStep(data, use, n, m);
  expect(step.error, step.text).toBe(fails);
  const letters = new Set(step.complexity.replace(/O\(|log/g, '').match(/[A-Z]/g));
  expect(new Set(step.sizes.map(({ symbol }) => symbol))).toEqual(letters);
  for (const { symbol, value } of step.sizes) {
    if (sizes[symbol] !== 'any') expect(value, symbol).toBe(evaluate(sizes[symbol], { n, m }));
  }
  return step;
}

test.each(rows.map((row) => [row.use.slice(-70), row]))('%s', (_name, row) => {
  for (const isBatch of row.use.includes('«') ? [false, true] : [false]) {
    const [small, large] = [SMALL, LARGE].map((n) => checkedStep(row, n, isBatch ? n : 1));
    const growth = effort(large) / effort(small);
    const allowed = documented(large, LARGE) / documented(small, SMALL);
    const message = `${large.complexity}: from ${effort(small)} to ${effort(large)}`;
    expect(growth, message).toBeLessThanOrEqual(allowed * SLACK);
    if (!row.atMost) expect(growth, message).toBeGreaterThanOrEqual(allowed / SLACK);
  }
});

test('the table has every command', () => {
  const covered = new Set(rows.map(({ data, use }) => lastStep(data, use, 4, 1).command));
  const engine = createEngine();
  const names = engine.commands().flatMap(({ name, group }) => (group === 'directive' ? [] : [name]));
  engine.close();
  expect(names.filter((name) => !covered.has(name))).toEqual([]);
});
