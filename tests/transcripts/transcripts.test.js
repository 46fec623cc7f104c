// Each .redis here is piped to the real redis-cli as it is, so it has no comments or directives.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { printed, stepsOf } from '../support/engine.js';
import { nativeSteps } from '../support/native.js';
import { withReference } from '../support/reference.js';

const read = (name, encoding) => readFileSync(new URL(name, import.meta.url), encoding);
const names = readdirSync(new URL('.', import.meta.url)).filter((name) => name.endsWith('.redis'));

describe.each(names)('%s', (name) => {
  const script = read(name, 'utf8');
  const recorded = read(name.replace(/redis$/, 'out'), 'latin1');

  test('is what Redis prints', async () => {
    expect(await withReference((reference) => reference.cli(script))).toBe(recorded);
  });

  test('is what the engine prints', () => {
    expect(printed(stepsOf(script, { escape: true }))).toBe(recorded);
  });

  test('gives the same steps natively, under the sanitizers', () => {
    expect(nativeSteps(script)).toEqual(stepsOf(script, { escape: true }));
  });
});
