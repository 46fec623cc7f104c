const ROUNDS = 5;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const geometricMean = (values) =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

/** The median of each measurement. They take turns, so that a slow spell of the machine falls on all. */
export async function alternate(...measurements) {
  const results = measurements.map(() => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, measure] of measurements.entries()) results[index].push(await measure());
  }
  return results.map(median);
}

export async function milliseconds(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en');

/** Prints one line of the table. A target is a bound on the ratio of ours to the peer's. */
export function report(work, ours, peer, { least = 0, most = Infinity } = {}) {
  const ratio = ours / peer;
  const target = least > 0 ? `≥ ${least}` : most < Infinity ? `≤ ${most}` : '';
  const missed = ratio < least || ratio > most;
  if (missed) process.exitCode = 1;
  const cells = [figure(ours), figure(peer), figure(ratio), target].map((cell) => cell.padStart(11));
  console.log(work.padEnd(62), ...cells, missed ? ' MISSED' : '');
}
