import { expect, test } from 'vitest';
import { pressureOf } from '../../web/playground/pressure/series.ts';
import { HostedLab } from '../support/hosted-lab.js';

const figure = (info, name) => Number(new RegExp(`^${name}:(\\d+)`, 'm').exec(info)[1]);

test('the plots follow a cache that fills, inside a repeat too, and are the same after a replay', async () => {
  const lab = await HostedLab.open();
  const limit = lab.status.memory.used + 100_000;
  await lab.run(`CONFIG SET maxmemory ${limit} maxmemory-policy allkeys-lru
:repeat 500 SET key:$i ${'x'.repeat(1000)}
:repeat 500 GET key:$i`);
  const pressure = pressureOf(lab.history.past);
  const { used, recentRate, overallRate } = pressure;
  expect(used.map(([commands]) => commands)).toEqual(
    Array.from({ length: 101 }, (_, index) => 1 + 10 * index),
  );
  expect(used[5][1] - used[0][1]).toBeGreaterThan(50_000);
  expect(Math.max(...used.map(([, bytes]) => bytes))).toBeLessThan(limit + 5000);
  expect(pressure.limit.at(-1)).toEqual([1001, limit]);

  const [info] = await lab.run('INFO stats');
  const [hits, misses] = ['keyspace_hits', 'keyspace_misses'].map((name) => figure(info, name));
  expect(hits + misses).toBe(500);
  expect(overallRate.at(-1)).toEqual([1001, hits / 5]);
  expect(recentRate.at(-1)[1]).toBeGreaterThan(overallRate.at(-1)[1]);

  const other = await HostedLab.open();
  await other.restore({ ...lab.history.journal, position: { moment: 3, offsetMs: 0 } });
  expect(pressureOf(other.history.past)).toEqual(pressure);
});

test('the rates start again with the server, and a crash is marked', async () => {
  const lab = await HostedLab.open();
  await lab.run('SET a 1\n3 GET a\n:crash\nGET a');
  expect(pressureOf(lab.history.past)).toMatchObject({
    recentRate: [
      [4, 100],
      [5, 0],
    ],
    outages: [{ commands: 4, directive: ':crash' }],
  });
});
