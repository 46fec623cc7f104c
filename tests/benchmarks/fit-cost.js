// node tests/benchmarks/fit-cost.js [--write] [--recorded] [--runs 5]
// Prints the engine's estimates beside the real server's times, and fails if one is off by more than 3×.
//   --write     fits the prices first, and writes them and the measurements into the repository
//   --recorded  uses the measurements that the last --write recorded
import { readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { format, resolveConfig } from 'prettier';
import '../support/from-source.js';
import { fit, microsAt } from './cost/fit.js';
import { measure } from './cost/real-server.js';

const { compare, estimate } = await import('./cost/estimates.js');

const RECORD = new URL('cost/measured.json', import.meta.url);
const PRICES = new URL('../../engine/base/work.cpp', import.meta.url);
const PRICE = /(&WorkMeter::(\w+), )([\d.]+)/g;

const { values } = parseArgs({
  options: {
    write: { type: 'boolean' },
    recorded: { type: 'boolean' },
    runs: { type: 'string', default: '5' },
  },
});
const runs = Number(values.runs);
if (!Number.isInteger(runs) || runs < 1) throw new RangeError('--runs takes a whole number from 1.');

const measured = values.recorded ? JSON.parse(readFileSync(RECORD, 'utf8')) : await measure({ runs });
const estimates = await estimate();

if (values.write) {
  const source = readFileSync(PRICES, 'utf8');
  const oldPrices = [...source.matchAll(PRICE)].map(([, , kind, price]) => [kind, Number(price)]);
  const prices = fit(estimates, measured, Object.fromEntries(oldPrices));
  writeFileSync(
    PRICES,
    source.replace(PRICE, (_, head, kind) => head + prices[kind]),
  );
  writeFileSync(
    RECORD,
    await format(JSON.stringify(measured), { ...(await resolveConfig(RECORD)), parser: 'json' }),
  );
  for (const result of estimates) result.micros = microsAt(prices, result.counts);
  console.log('Wrote these prices, in nanoseconds; build the engine again to use them.', prices);
}
process.exitCode = compare(estimates, measured) ? 0 : 1;
