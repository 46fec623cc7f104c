// Whatever the fuzzer's commands build is dumped, and restored alike here and in Redis.
import { expect, test } from 'vitest';
import { commandsOf } from '../differential/fuzzer.js';
import { Generator } from '../differential/generator.js';
import { groups } from '../differential/groups.js';
import { Random } from '../differential/random.js';
import { contentsOf, openLab, sharedReference } from './support.js';

const real = sharedReference();
const ROUNDS = 10;
const COMMANDS = 150;

test.each(['string', 'list', 'set', 'sorted-set', 'hash', 'stream'])('%s', async (name) => {
  const group = groups[name];
  const random = new Random(1);
  const generator = new Generator(random, commandsOf(name), group.keys);
  let restored = 0;
  for (let round = 0; round < ROUNDS; round++) {
    // Far ahead of the real clock, by which nothing then expires in the middle of the test.
    const [source, lab] = [openLab(4e12), openLab()];
    const config = Object.entries(group.config?.(random) ?? {}).map((setting) => [
      'CONFIG',
      'SET',
      ...setting,
    ]);
    const commands = [
      ...config,
      ...(group.setup?.(random) ?? []),
      ...random.several(COMMANDS, COMMANDS, () => generator.next().argv),
    ];
    for (const command of commands)
      source.engine.call(command.map((word) => Buffer.from(String(word), 'latin1')));

    const keys = await source.ask('KEYS', '*');
    const restores = await Promise.all(
      keys.map(async (key) => ['RESTORE', key, 0, await source.ask('DUMP', key)]),
    );
    for (const side of [lab, real]) await side.run([['FLUSHALL'], ...config, ...restores]);
    expect(await contentsOf(lab)).toEqual(await contentsOf(real));
    restored += keys.length;
  }
  expect(restored).toBeGreaterThan(ROUNDS);
});
