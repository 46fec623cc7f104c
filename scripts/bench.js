import { parseArgs } from 'node:util';
import { buildProduct } from './lib/product.js';
import { main, run, SetupError } from './lib/shell.js';

const BENCHMARKS = [
  'peers',
  'sweep',
  'scaling',
  'growth',
  'first-visit',
  'fit-cost',
  'memory',
  'meter',
  'rewind',
  'typing',
  'expiry',
  'analyze',
  'programs',
];

await main(async () => {
  const { positionals } = parseArgs({ allowPositionals: true });
  if (!positionals.every((name) => BENCHMARKS.includes(name))) {
    throw new SetupError(`The benchmarks are: ${BENCHMARKS.join(', ')}.`);
  }
  await buildProduct();
  /** @type {string[]} */
  const missed = [];
  for (const name of positionals.length > 0 ? positionals : BENCHMARKS) {
    console.log(`\n▶ ${name}`);
    await run(process.execPath, [`tests/benchmarks/${name}.js`]).catch(() => missed.push(name));
  }
  if (missed.length > 0) throw new SetupError(`Failed, or missed a target: ${missed.join(', ')}.`);
});
