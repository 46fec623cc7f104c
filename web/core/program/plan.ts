/** What one schedule does to a run. It fits in a number, its seed, which is all that is needed to repeat it. */

export const INCIDENTS = ['none', 'death', 'lost-reply', 'failover'] as const;

export type Incident = (typeof INCIDENTS)[number];

export interface Plan {
  /** Seeds every choice. */
  chance: number;
  /** About how many steps a run has, and at how many of them something else could happen first. */
  steps: number;
  contested: number;
  /** Clients have random priorities, instead of going in the order in which they asked. */
  shuffles: boolean;
  /** PCT's two change points, at each of which a client falls behind all others. */
  firstDelay: boolean;
  secondDelay: boolean;
  /** A client stands still until a key that it relies on has expired. */
  pauses: boolean;
  incident: Incident;
}

export const SWITCHES = ['shuffles', 'firstDelay', 'secondDelay', 'pauses'] as const;
export const CHANCES = 2 ** 28;

/** Smaller seeds are those of ordinary runs. */
const FIRST_SEED = 2 ** 52;
/** A count is kept as its place in this series, which is exact while it is small. */
const COUNTS = [0];
for (let count = 1; COUNTS.length < 256; count += Math.ceil(count / 24)) COUNTS.push(count);

function placeOf(count: number): number {
  const place = COUNTS.findIndex((each) => each >= count);
  return place < 0 ? COUNTS.length - 1 : place;
}

export function seedOf(plan: Plan): number {
  const fields = [
    [plan.chance, CHANCES],
    [placeOf(plan.steps), COUNTS.length],
    [placeOf(plan.contested), COUNTS.length],
    [INCIDENTS.indexOf(plan.incident), INCIDENTS.length],
    ...SWITCHES.map((name) => [Number(plan[name]), 2] as const),
  ] as const;
  return FIRST_SEED + fields.reduceRight((rest, [value, base]) => rest * base + value, 0);
}

/** Null for the seed of an ordinary run. */
export function planOf(seed: number): Plan | null {
  if (seed < FIRST_SEED) return null;
  let rest = seed - FIRST_SEED;
  const take = (base: number): number => {
    const value = rest % base;
    rest = Math.floor(rest / base);
    return value;
  };
  return {
    chance: take(CHANCES),
    steps: COUNTS[take(COUNTS.length)]!,
    contested: COUNTS[take(COUNTS.length)]!,
    incident: INCIDENTS[take(INCIDENTS.length)]!,
    shuffles: take(2) === 1,
    firstDelay: take(2) === 1,
    secondDelay: take(2) === 1,
    pauses: take(2) === 1,
  };
}

/** The lab's own seed. Under a schedule it is the default, so that the story's script needs none. */
export const labSeedOf = (seed: number): number => (seed < FIRST_SEED ? seed : 1);
