import { expect, test } from 'vitest';
import { scratchFolder } from '../support/cli.js';
import { fuzzParser, PARSERS } from './campaign.js';

const { cwd: folder } = scratchFolder();

test.each(PARSERS)('%s takes its earlier findings, and mutations of valid input', async (parser) => {
  const flags = ['-seed=1', '-runs=500'];
  const { status, log } = await fuzzParser(parser, { build: 'build/native', folder, flags });
  expect(status, log.slice(-4000)).toBe(0);
  expect(log).toContain('Done 500 runs');
});
