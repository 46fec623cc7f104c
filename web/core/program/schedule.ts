/**
 * Chooses which of the waiting steps goes next, by PCT (Burckhardt and others, 2010): each client has a random
 * priority, the highest goes first, and at a few random steps the one that is running falls below all the rest.
 */
import { chanceFrom } from './chance.js';
import type { Plan } from './plan.js';

/** A command, a transaction or a call to db that has been sent and has not yet taken effect. */
export interface Step {
  /** Steps of one actor share a priority. */
  actor: object;
  since: number;
  /** Its words, among which are its keys. */
  words: readonly string[];
  /** A key that its client relies on, and when that expires. */
  reliance(): { key: string; deadline: number } | null;
}

/** What is to befall a step, besides its running. */
export type Fate = 'none' | 'dies-before' | 'dies-after' | 'lost-reply' | 'replica-first' | 'failover-first';

interface Pause {
  step: Step;
  key: string;
  deadline: number;
  /** When it stops waiting for the others. */
  end: number;
  /** How many of their steps on the key it lets go first, once that has expired. */
  othersFirst: number;
  /** They stand still too, as when the machine that they share does. */
  holdsAll: boolean;
}

/** A client that polls would otherwise starve the one that it waits for. */
const MOST_PASSES = 100;
const HORIZONS_MS = [5, 50, 200];
/** At each step that could pause. The small ones let a long run's later steps have their turn. */
const PAUSE_CHANCES = [0.5, 0.35, 0.2, 0.05];
const LEAST_PAUSE_WAIT_MS = 1000;
const OTHERS_FIRST = [0, 1, 1, 1, 1, 2, 3, 4];

export class Schedule<Each extends Step> {
  /** How many steps have run, and at how many something else could have happened first. */
  steps = 0;
  contested = 0;
  readonly #waiting = new Map<Each, { passes: number; isDelayed: boolean }>();
  readonly #priorities = new Map<object, number>();
  readonly #drawPriority: () => number;
  readonly #drawPause: () => number;
  readonly #changePoints: number[];
  readonly #horizon: number;
  readonly #pauseChance: number;
  readonly #incidentAt: number;
  readonly #incidentForm: number;
  #failoverAt = -1;
  #lowest = 0;
  #pause: Pause | null = null;
  #mayPause: boolean;

  /** Each choice has chance of its own, so that switching one off leaves the others as they were. */
  constructor(private readonly plan: Plan) {
    const draw = chanceFrom(plan.chance);
    const below = (count: number): number => Math.floor(draw() * count);
    this.#drawPriority = chanceFrom(below(2 ** 32));
    this.#drawPause = chanceFrom(below(2 ** 32));
    const points = [below(plan.contested + 1), below(plan.contested + 1)];
    this.#changePoints = points.filter((_, index) => [plan.firstDelay, plan.secondDelay][index]);
    this.#horizon = HORIZONS_MS[below(HORIZONS_MS.length)]!;
    this.#incidentAt = below(plan.incident === 'failover' ? plan.contested + 1 : plan.steps);
    this.#incidentForm = below(2);
    this.#pauseChance = PAUSE_CHANCES[below(PAUSE_CHANCES.length)]!;
    this.#mayPause = plan.pauses;
  }

  add(step: Each, now: number): void {
    this.#waiting.set(step, { passes: 0, isDelayed: false });
    if (!this.#priorities.has(step.actor))
      this.#priorities.set(step.actor, this.plan.shuffles ? this.#drawPriority() : 0);
    const reliance = this.#mayPause ? step.reliance() : null;
    if (!reliance || this.#drawPause() >= this.#pauseChance) return;
    this.#mayPause = false;
    this.#pause = {
      step,
      ...reliance,
      end: reliance.deadline + Math.max(reliance.deadline - now, LEAST_PAUSE_WAIT_MS),
      othersFirst: OTHERS_FIRST[Math.floor(this.#drawPause() * OTHERS_FIRST.length)]!,
      holdsAll: this.#drawPause() < 0.5,
    };
  }

  remove(step: Each): void {
    this.#waiting.delete(step);
    if (this.#pause?.step === step) this.#pause = null;
  }

  /**
   * The step to run now, or else the moment at which to ask again. `nextEvent` is when something next happens by
   * itself, and `slowest` the latency of db, which a delay must be able to outlast.
   */
  choose(now: number, nextEvent: number, slowest: number): { step: Each; fate: Fate } | number {
    const pause = this.#pause;
    if (pause && now < pause.deadline && pause.holdsAll) return pause.deadline;
    const isAlone = this.#waiting.size === 1 && nextEvent === Infinity;
    if (pause && now >= pause.deadline && (pause.othersFirst === 0 || isAlone || now >= pause.end))
      return this.#take(pause.step as Each, now, false);

    const horizon = this.#horizon + 3 * slowest;
    for (;;) {
      const step = this.#best(now, nextEvent, horizon);
      if (!step) return !pause ? Infinity : now < pause.deadline ? pause.deadline : pause.end;
      const point = isAlone ? -1 : this.#changePoints.indexOf(this.contested);
      if (point < 0) return this.#take(step, now, !isAlone);
      this.#changePoints.splice(point, 1);
      this.#priorities.set(step.actor, --this.#lowest);
      this.#waiting.get(step)!.isDelayed = true;
    }
  }

  #best(now: number, nextEvent: number, horizon: number): Each | undefined {
    let best: Each | undefined;
    for (const [step, { passes, isDelayed }] of this.#waiting) {
      if (step === this.#pause?.step) continue;
      if (passes >= MOST_PASSES) return step;
      // A delayed step also lets pass what a timer or db is about to start.
      if (isDelayed && Math.max(now, nextEvent) <= step.since + horizon) continue;
      if (!best || this.#priorities.get(step.actor)! > this.#priorities.get(best.actor)!) best = step;
    }
    return best;
  }

  #take(step: Each, now: number, isContested: boolean): { step: Each; fate: Fate } {
    const fate = this.#fate(isContested);
    this.remove(step);
    for (const other of this.#waiting.values()) other.passes += 1;
    const pause = this.#pause;
    if (pause && now >= pause.deadline && step.words.includes(pause.key)) pause.othersFirst -= 1;
    this.steps += 1;
    if (isContested) this.contested += 1;
    return { step, fate };
  }

  #fate(isContested: boolean): Fate {
    const { incident } = this.plan;
    if (incident === 'failover') {
      if (!isContested || this.contested !== this.#incidentAt)
        return this.steps === this.#failoverAt ? 'failover-first' : 'none';
      this.#failoverAt = this.steps + 1 + this.#incidentForm;
      return 'replica-first';
    }
    if (incident === 'none' || this.steps !== this.#incidentAt) return 'none';
    return incident === 'lost-reply' ? incident : this.#incidentForm === 0 ? 'dies-before' : 'dies-after';
  }
}
