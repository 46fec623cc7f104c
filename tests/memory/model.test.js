import { expect, test } from 'vitest';
import { createLab } from '../support/engine.js';
import { LAYOUTS } from './layouts.js';
import { range } from '../support/range.js';
import { QUICK, shapes } from './shapes.js';
import { accuracyOf, errorOf, EXACT_ENCODINGS, growthOf, infoFigure, sweep, withBothSides } from './sweep.js';

const fieldsOf = (pairs) =>
  Object.fromEntries(range(pairs.length / 2, (at) => pairs.slice(2 * at, 2 * at + 2)));

test('MEMORY USAGE is exact where chance has no part, and close elsewhere', async () => {
  const rows = await sweep(shapes(QUICK));
  const certain = rows.filter(({ encoding }) => EXACT_ENCODINGS.includes(encoding));
  expect(new Set(rows.map(({ encoding }) => encoding))).toEqual(
    new Set([...EXACT_ENCODINGS, 'hashtable', 'skiplist']),
  );
  expect(certain.filter(({ real, model }) => real !== model)).toEqual([]);
  expect(accuracyOf(rows).within5).toBeGreaterThan(0.95);
  expect(rows.filter((row) => Math.abs(errorOf(row)) >= 0.15)).toEqual([]);
});

test.each(Object.keys(LAYOUTS))('used_memory grows within a tenth of the real one: %s', async (name) => {
  const growth = await growthOf(() => LAYOUTS[name](30_000));
  expect(Math.abs(errorOf(growth)), JSON.stringify(growth)).toBeLessThan(0.1);
});

test('MEMORY STATS agrees with INFO, and reckons the tables as Redis does', () =>
  withBothSides(async (onBoth) => {
    const { real, model } = await onBoth(async (send) => {
      await send(range(1000, (i) => ['SET', `key:${i}`, 'x'.repeat(100), ...(i % 4 ? [] : ['EX', 1000])]));
      // Lookups, which finish both tables' rehash.
      await send(range(1000, (i) => ['TTL', `key:${i}`]));
      const [info, stats] = await send([['INFO'], ['MEMORY', 'STATS']]);
      return { info, stats: fieldsOf(stats) };
    });
    const { info, stats } = model;
    expect(stats['db.0']).toEqual(real.stats['db.0']);
    expect(Object.keys(real.stats)).toEqual(expect.arrayContaining(Object.keys(stats)));
    expect([stats['total.allocated'], stats['overhead.total'], stats['dataset.bytes']]).toEqual(
      ['used_memory', 'used_memory_overhead', 'used_memory_dataset'].map((name) => infoFigure(info, name)),
    );
    expect(stats['overhead.total'] + stats['dataset.bytes']).toBe(stats['total.allocated']);
  }));

test('a deleted key gives back all that it took of used_memory', async () => {
  const lab = await createLab();
  const used = () => infoFigure(lab.call('INFO', 'memory'), 'used_memory');
  const empty = used();
  for (const { name, commands } of shapes({
    ...QUICK,
    sizes: [3, 600],
    widths: ['mixed'],
    keyLengths: [5],
  })) {
    for (const command of commands) lab.call(...command);
    expect(used(), name).toBeGreaterThan(empty);
    lab.call('DEL', ...lab.call('KEYS', '*'));
    // A key that stays shows what an empty database would hide.
    lab.call('SET', 'last', 1);
    expect(used() - empty, name).toBeLessThan(200);
    expect(used(), name).toBeGreaterThan(empty);
    lab.call('DEL', 'last');
  }
  expect(used()).toBe(empty);
  lab.close();
});

test('reads that finish a rehash give the old table back', async () => {
  const lab = await createLab();
  const figures = () => [lab.call('MEMORY', 'USAGE', 'h'), infoFigure(lab.call('INFO'), 'used_memory')];
  lab.run(':repeat 4097 HSET h f$i v');
  const before = figures();
  lab.run(':repeat 4097 HGET h f$i');
  const after = figures();
  expect(before[0] - after[0]).toBe(4096 * 8);
  expect(before[1] - after[1]).toBeGreaterThanOrEqual(4096 * 8);
  lab.close();
});
