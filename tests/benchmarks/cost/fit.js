// Finds the prices that bring the estimates closest to the measurements.

const FINEST_STEP = 1.001;
/** A kind that the cases say little about stays near its old price. */
const PULL_TO_OLD_PRICE = 0.01;
const WEIGHT_OF_EXTRA = 0.2;

export const microsAt = (prices, counts) =>
  Object.entries(counts).reduce((sum, [kind, count]) => sum + prices[kind] * count, 0) / 1000;

/** `oldPrices` and the result are nanoseconds by kind. */
export function fit(estimates, measured, oldPrices) {
  // The sixth power makes the worst case count most, as it does in "within a factor of three".
  const loss = (prices) => {
    let sum = 0;
    for (const { name, n, counts, isExtra } of estimates) {
      sum += (isExtra ? WEIGHT_OF_EXTRA : 1) * Math.log(microsAt(prices, counts) / measured[name][n]) ** 6;
    }
    for (const kind in prices) sum += PULL_TO_OLD_PRICE * Math.log(prices[kind] / oldPrices[kind]) ** 2;
    return sum;
  };

  let best = oldPrices;
  for (let step = 2; step > FINEST_STEP;) {
    const before = best;
    for (const kind in oldPrices) {
      for (const change of [step, 1 / step]) {
        const candidate = { ...best, [kind]: best[kind] * change };
        if (loss(candidate) < loss(best)) best = candidate;
      }
    }
    if (best === before) step = Math.sqrt(step);
  }
  return Object.fromEntries(
    Object.entries(best).map(([kind, price]) => [kind, Number(price.toPrecision(2))]),
  );
}
