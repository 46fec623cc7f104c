import { describe, expect, onTestFinished, test } from 'vitest';
import { connectToEngine } from '../support/clients.js';
import { createEngine } from '../support/engine.js';
import { plain } from '../support/resp.js';

const SIZE = 30;
const ROUNDS = 300;

describe.each([
  ['an intset', 'SRANDMEMBER', ''],
  ['a listpack set', 'SRANDMEMBER', 'm'],
  ['a hashtable set', 'SRANDMEMBER', 'm'.repeat(65)],
  ['a listpack hash', 'HRANDFIELD', 'f'],
  ['a hashtable hash', 'HRANDFIELD', 'f'.repeat(65)],
])('picks from %s', (_, command, prefix) => {
  const names = Array.from({ length: SIZE }, (_, index) => `${prefix}${index}`);

  async function filled() {
    const engine = createEngine();
    onTestFinished(() => engine.close());
    const client = connectToEngine(engine);
    if (command === 'SRANDMEMBER') await client.call('SADD', 'k', ...names);
    else await client.call('HSET', 'k', ...names.flatMap((name) => [name, 'value']));
    return async (count) => plain(await client.call(command, 'k', count));
  }

  test.each([10, 20, -20])('are spread evenly for a count of %i', async (count) => {
    const pick = await filled();
    const times = new Map(names.map((name) => [name, 0]));
    let repeats = 0;
    for (let round = 0; round < ROUNDS; round++) {
      const picked = await pick(count);
      expect(picked).toHaveLength(Math.abs(count));
      repeats += picked.length - new Set(picked).size;
      for (const name of picked) times.set(name, times.get(name) + 1);
    }
    expect(repeats > 0).toBe(count < 0);
    const mean = (ROUNDS * Math.abs(count)) / SIZE;
    expect([...times.values()].filter((seen) => !(Math.abs(seen - mean) < 0.35 * mean))).toEqual([]);
  });

  test('are refused past the limit', async () => {
    const pick = await filled();
    expect(JSON.stringify(await pick(-10_000_001))).toContain('kvlab picks at most 10000000');
  });
});
