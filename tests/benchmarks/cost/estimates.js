// What the engine counts and estimates for the cases.
import { createEngine } from '../../support/engine.js';
import { toLine } from '../../support/resp.js';
import { play } from './cases.js';

/** For each case and size: the mean `micros` and `counts` of its calls. */
export async function estimate(options) {
  let engine;
  const fill = (requests) => {
    engine?.close();
    engine = createEngine();
    engine.exchange(engine.connect(), requests);
    engine.advance(1000);
  };
  const run = (commands) => {
    const { steps } = engine.start(commands.map(toLine).join('\n'), { maxLines: 1 }).resume();
    const mean = { micros: 0, counts: {} };
    for (const { micros, counts, error, text } of steps) {
      if (error) throw new Error(text);
      mean.micros += micros / steps.length;
      for (const kind in counts) mean.counts[kind] = (mean.counts[kind] ?? 0) + counts[kind] / steps.length;
    }
    return mean;
  };
  const results = await play({ fill, run }, options);
  engine.close();
  return results.map(({ figures, ...result }) => ({ ...result, ...figures[0] }));
}

export const TOLERANCE = 3;

/** How many times the larger is larger. */
export const factor = (a, b) => Math.max(a / b, b / a);

/** Prints each estimate beside its measurement. False if one that must be within the tolerance is not. */
export function compare(estimates, measured) {
  const rows = {};
  let worst = 1;
  for (const { name, n, micros, isExtra } of estimates) {
    const real = measured[name][n];
    const off = factor(micros, real);
    if (!isExtra) worst = Math.max(worst, off);
    const cell = `${Number(micros.toPrecision(3))} / ${real}${off > TOLERANCE ? ' !' : ''}`;
    (rows[isExtra ? `(${name})` : name] ??= {})[`N = ${n}`] = cell;
  }
  console.log('Microseconds, estimated / measured. Cases in brackets only help the fit.');
  console.table(rows);
  console.log(`The worst of the others is off by a factor of ${worst.toFixed(2)}.`);
  return worst <= TOLERANCE;
}
