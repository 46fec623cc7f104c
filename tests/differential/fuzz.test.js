import { expect, test } from 'vitest';
import { withReference } from '../support/reference.js';
import { commandsOf, fuzz } from './fuzzer.js';
import { groups } from './groups.js';

test.each(Object.keys(groups))('generated %s commands get the answers of Redis', async (group) => {
  const result = await withReference((reference) => fuzz({ reference, group, seed: 1, commands: 10_000 }));
  expect(result.differences.join('\n\n')).toBe('');
  const neverSent = commandsOf(group).filter(({ doc }) => !result.coverage[doc.name]);
  expect(neverSent.map(({ doc }) => doc.name)).toEqual([]);
});
