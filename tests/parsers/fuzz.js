// node tests/parsers/fuzz.js [--seconds 600] [PARSER…]
import { parseArgs } from 'node:util';
import { buildFuzzer } from '../../scripts/lib/cmake.js';
import { fuzzParser, PARSERS } from './campaign.js';

const { values, positionals } = parseArgs({
  options: { seconds: { type: 'string', default: '600' } },
  allowPositionals: true,
});
const build = await buildFuzzer();
for (const parser of positionals.length > 0 ? positionals : PARSERS) {
  const flags = [`-max_total_time=${values.seconds}`];
  const { status, log } = await fuzzParser(parser, { build, folder: `${build}/corpus`, flags });
  console.log(
    `${parser}: ${status === 0 ? log.trim().split('\n').at(-1) : log.replace(/^#\d+\t.*\n/gm, '')}`,
  );
  if (status !== 0) process.exitCode = 1;
}
