/** What a program has measured: totals, and the same over time. */

/** Events are only counted; a duration is in milliseconds; a value is any number. */
export type MeasureKind = 'event' | 'duration' | 'value';

export interface Summary {
  count: number;
  perSecond: number;
  /** Of durations: how many ended with an error. */
  errors: number;
  p50: number;
  p95: number;
  p99: number;
  max: number;
}

export interface Measure extends Summary {
  name: string;
  kind: MeasureKind;
  /** For equal stretches of the run, each by the milliseconds at its end. */
  series: (Summary & { at: number })[];
}

const MOST_STRETCHES = 60;
export const MAX_MEASURES = 20;

function summarise(values: readonly number[], errors: number, milliseconds: number): Summary {
  const sorted = Float64Array.from(values).sort();
  // The nearest rank, so that a percentile is always a value that occurred.
  const rank = (percent: number): number => sorted[Math.ceil((percent * sorted.length) / 100) - 1] ?? 0;
  const perSecond = milliseconds > 0 ? (1000 * sorted.length) / milliseconds : 0;
  return {
    count: sorted.length,
    perSecond,
    errors,
    p50: rank(50),
    p95: rank(95),
    p99: rank(99),
    max: rank(100),
  };
}

/** The first of 1, 2, 5, 10, 20… milliseconds that is long enough. */
function stretchFor(milliseconds: number): number {
  for (let unit = 1; ; unit *= 10) {
    const stretch = [unit, 2 * unit, 5 * unit].find((each) => milliseconds <= each * MOST_STRETCHES);
    if (stretch) return stretch;
  }
}

export class Measures {
  readonly #samples = new Map<
    string,
    { kind: MeasureKind; times: number[]; values: number[]; errorTimes: number[] }
  >();

  /** False if that would be too many names. */
  add(name: string, kind: MeasureKind, at: number, value: number, failed = false): boolean {
    let samples = this.#samples.get(name);
    if (!samples && this.#samples.size === MAX_MEASURES) return false;
    if (!samples) this.#samples.set(name, (samples = { kind, times: [], values: [], errorTimes: [] }));
    samples.times.push(at);
    samples.values.push(value);
    if (failed) samples.errorTimes.push(at);
    return true;
  }

  summaryOf(name: string, now: number): Summary {
    const { values = [], errorTimes = [] } = this.#samples.get(name) ?? {};
    return summarise(values, errorTimes.length, now);
  }

  report(end: number): Measure[] {
    const stretch = stretchFor(end);
    // A last stretch that has hardly begun would show as a drop in the rate, so it joins the one before.
    const count = Math.max(1, Math.round(end / stretch));
    const placeOf = (at: number): number => Math.min(Math.floor(at / stretch), count - 1);
    return Array.from(this.#samples, ([name, { kind, times, values, errorTimes }]) => {
      const groups = Array.from({ length: count }, () => ({ values: [] as number[], errors: 0 }));
      times.forEach((at, index) => groups[placeOf(at)]!.values.push(values[index]!));
      for (const at of errorTimes) groups[placeOf(at)]!.errors += 1;
      const series = groups.map((group, place) => {
        const at = place === count - 1 ? end : (place + 1) * stretch;
        return { at, ...summarise(group.values, group.errors, at - place * stretch) };
      });
      return { name, kind, ...this.summaryOf(name, end), series };
    });
  }
}
