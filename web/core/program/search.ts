/** Tries many schedules, and shrinks the one that fails. Whoever can run the code drives it, a trial at a time. */
import { chanceFrom } from './chance.js';
import { CHANCES, planOf, seedOf, SWITCHES, type Incident, type Plan } from './plan.js';
import type { Story } from './story.js';

export interface ExploreOptions {
  /** How many schedules to try. The default is 1,000. */
  runs?: number;
  /** Chooses them. The seed of a failure that was reported tries that schedule alone. The default is 1. */
  seed?: number;
  /** A client may stand still until a lock that it holds, or a key that it has just read, expires. True by default. */
  pauses?: boolean;
  /** A client may die. */
  deaths?: boolean;
  /** A command may run, and its connection drop before the reply. */
  lostReplies?: boolean;
  /** A replica may take over without the last writes. */
  failovers?: boolean;
}

export interface Trial<Failure> {
  failure: Failure | null;
  /** Failures with the same text here are taken for the same one. */
  identity: string;
  /** It was cut short, or died with one of its clients: it shows nothing either way. */
  isInconclusive: boolean;
  /** No more can be tried after it. */
  isFinal: boolean;
  steps: number;
  contested: number;
  turns: number;
  story: Story | null;
}

export interface Exploration<Failure> {
  /** How many schedules were tried before one failed, or in all. */
  tried: number;
  inconclusive: number;
  found: { seed: number; failure: Failure; story: Story | null } | null;
}

export const USUAL_RUNS = 1000;
export const MAX_RUNS = 1_000_000;
export const MAX_EXPLORED_TURNS = 100_000;
export const MAX_STORY_ENTRIES = 20_000;
/** Once a failure is known, so many more schedules are tried for a shorter story of it. */
const SHRINKING_RUNS = 100;

/** `turnLimit` is where a trial is cut short. A story is asked for only once it is known to be wanted. */
export interface Attempt {
  seed: number;
  turnLimit: number;
  isTold: boolean;
}

export function checkOptions(options: ExploreOptions): void {
  const { runs = USUAL_RUNS, seed = 1, ...switches } = options;
  if (!Number.isInteger(runs) || runs < 1 || runs > MAX_RUNS)
    throw new RangeError(`runs must be a whole number from 1 to ${MAX_RUNS}, not ${String(runs)}.`);
  if (!Number.isSafeInteger(seed) || seed < 0)
    throw new RangeError(`seed must be a whole number, not ${String(seed)}.`);
  for (const [name, value] of Object.entries(switches)) {
    if (!['pauses', 'deaths', 'lostReplies', 'failovers'].includes(name))
      throw new TypeError(
        `explore has no option "${name}". It has runs, seed, pauses, deaths, lostReplies and failovers.`,
      );
    if (typeof (value ?? false) !== 'boolean') throw new TypeError(`${name} is true or false.`);
  }
}

const CALM: Plan = {
  chance: 0,
  steps: 0,
  contested: 0,
  shuffles: false,
  firstDelay: false,
  secondDelay: false,
  pauses: false,
  incident: 'none',
};

/** The first to try: every command goes in the order in which it was sent. */
export const firstSeed = (seed = 1): number =>
  planOf(seed) ? seed : seedOf({ ...CALM, chance: seed % CHANCES });

function planner(options: ExploreOptions, { steps, contested }: Trial<unknown>): () => Plan {
  const { seed = 1, pauses = true, deaths, lostReplies, failovers } = options;
  const wanted: Partial<Record<Incident, boolean>> = {
    death: deaths,
    'lost-reply': lostReplies,
    failover: failovers,
  };
  const incidents = (Object.keys(wanted) as Incident[]).filter((incident) => wanted[incident]);
  const draw = chanceFrom(seed);
  return () => ({
    chance: Math.floor(draw() * CHANCES),
    steps,
    contested,
    shuffles: draw() < 0.8,
    firstDelay: draw() < 0.75,
    secondDelay: draw() < 0.4,
    pauses: draw() < 0.5 && pauses,
    incident: (draw() < 0.7 && incidents[Math.floor(draw() * incidents.length)]) || 'none',
  });
}

/** The same with one thing fewer, in each possible way. */
function calmerThan(plan: Plan): Plan[] {
  const switched = SWITCHES.filter((name) => plan[name]).map((name) => ({ ...plan, [name]: false }));
  return plan.incident === 'none' ? switched : [{ ...plan, incident: 'none' }, ...switched];
}

/** Fewer steps come first, and then fewer turns from one client to another. */
function lengthOf({ story }: Trial<unknown>): number {
  if (!story) return Infinity;
  const { entries } = story;
  const turns = entries.filter(({ client }, index) => client !== entries[index - 1]?.client).length;
  return entries.length + turns / (entries.length + 1);
}

type Search<Failure, Result> = Generator<Attempt, Result, Trial<Failure>>;

function* shrink<Failure>(
  first: Plan,
  nextPlan: () => Plan,
  turnLimit: number,
): Search<Failure, { plan: Plan; trial: Trial<Failure> }> {
  const attempt = (plan: Plan): Attempt => ({ seed: seedOf(plan), turnLimit, isTold: true });
  let best = { plan: first, trial: yield attempt(first) };
  const candidates = calmerThan(first);
  for (let left = SHRINKING_RUNS; candidates.length > 0 || left > 0;) {
    const isCalmer = candidates.length > 0;
    const plan = candidates.shift() ?? (left--, nextPlan());
    const trial = yield attempt(plan);
    if (trial.isFinal) break;
    if (!trial.failure || trial.identity !== best.trial.identity) continue;
    const gain = lengthOf(best.trial) - lengthOf(trial);
    if (gain < 0 || (gain === 0 && !isCalmer)) continue;
    best = { plan, trial };
    candidates.splice(0, candidates.length, ...calmerThan(plan));
  }
  return best;
}

/** `calm` is the trial of `firstSeed`, with its story. */
export function* search<Failure>(
  options: ExploreOptions,
  calm: Trial<Failure>,
): Search<Failure, Exploration<Failure>> {
  const { runs = USUAL_RUNS, seed = 1 } = options;
  const outcome = (
    tried: number,
    inconclusive: number,
    found: number,
    { failure, story }: Trial<Failure>,
  ): Exploration<Failure> => ({
    tried,
    inconclusive,
    found: failure && { seed: found, failure, story },
  });
  if (calm.failure || planOf(seed)) return outcome(1, Number(calm.isInconclusive), firstSeed(seed), calm);

  const nextPlan = planner(options, calm);
  const turnLimit = Math.min(2000 + 20 * calm.turns, MAX_EXPLORED_TURNS);
  let inconclusive = 0;
  for (let tried = 2; tried <= runs; tried++) {
    const plan = nextPlan();
    const trial = yield { seed: seedOf(plan), turnLimit, isTold: false };
    if (trial.isInconclusive) inconclusive += 1;
    if (trial.isFinal)
      return outcome(
        tried,
        inconclusive,
        seedOf(plan),
        yield { seed: seedOf(plan), turnLimit, isTold: true },
      );
    if (!trial.failure) continue;
    const best = yield* shrink<Failure>(plan, nextPlan, turnLimit);
    // Code that reads the real time or real chance may not fail again.
    return outcome(tried, inconclusive, seedOf(best.plan), best.trial.failure ? best.trial : trial);
  }
  return { tried: runs, inconclusive, found: null };
}
