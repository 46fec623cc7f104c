// Writes each given script's .out from a fresh real server: node tests/transcripts/record.js FILE.redis…
import { readFileSync, writeFileSync } from 'node:fs';
import { withReference } from '../support/reference.js';

for (const file of process.argv.slice(2)) {
  const output = await withReference((reference) => reference.cli(readFileSync(file)));
  writeFileSync(file.replace(/(\.redis)?$/, '.out'), output, 'latin1');
}
