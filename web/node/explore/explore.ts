/** `explore` of `kvlab/node`: runs a test of unmodified ioredis code under many schedules. */
import timers from 'node:timers';
import type { Lab, LabOptions } from '../../api/lab.js';
import { chanceFrom } from '../../core/program/chance.js';
import { planOf } from '../../core/program/plan.js';
import {
  checkOptions,
  firstSeed,
  MAX_EXPLORED_TURNS,
  MAX_STORY_ENTRIES,
  search,
  type Attempt,
  type ExploreOptions,
  type Trial,
} from '../../core/program/search.js';
import { Simulation } from '../../core/program/simulation.js';
import { commandLine } from '../../core/program/story.js';
import { createLab } from '../index.js';
import type { IoredisConnector } from '../ioredis-connector.js';
import { managerOf } from '../manager-of.js';
import { runContext, withLabTime, type RunContext } from './lab-time.js';
import { connectorFor, DEATH_ERROR } from './socket.js';
import { toldLab } from './told-lab.js';

export type ExploredTest = (run: { lab: Lab; Connector: IoredisConnector }) => unknown;

export interface ExploreTestOptions extends ExploreOptions, Pick<LabOptions, 'as' | 'deny' | 'config'> {}

/** What `explore` rejects with. Its `cause` is what the test threw. */
export interface RaceError extends Error {
  /** Given as the option `seed`, it repeats this schedule. */
  seed: number;
  /** The story, for `kvlab run` or the playground. */
  script: string;
}

// Captured at load time, before fake timers can replace them.
const { setImmediate, setTimeout, clearTimeout } = timers;
/** How long a test may wait for something outside the lab, such as a file or another server. */
const PATIENCE_MS = 2000;
const HANDSHAKE_MS = 200;
const MOST_SHOWN_LINES = 60;

type Failure = { error: unknown };

/** By then all promises and `nextTick` callbacks have run, and what they have set for immediately. */
const settled = (): Promise<void> => new Promise((resolve) => setImmediate(() => setImmediate(resolve)));

function stuckError({ blocked }: Simulation): Error {
  const words = blocked[0]?.running?.request.words;
  return new Error(`The test would wait for ever${words ? ` in ${commandLine(words)}` : ''}.`);
}

async function attempt(
  test: ExploredTest,
  options: LabOptions,
  { seed, turnLimit, isTold }: Attempt,
  isFirst = false,
): Promise<Trial<Failure>> {
  const lab = await createLab(options);
  const manager = managerOf(lab);
  const simulation = new Simulation(manager.engine, seed, isTold ? MAX_STORY_ENTRIES : 0);
  let end = null as { failure: Failure | null } | null;
  let wake = (): void => {};
  const finish = (failure: Failure | null): void => ((end ??= { failure }), wake());
  const context: RunContext = {
    simulation,
    connecting: new Set(),
    random: chanceFrom(planOf(seed)!.chance),
    fail: (error) => finish({ error }),
    stir: () => wake(),
  };
  const isStirred = (milliseconds: number): Promise<boolean> =>
    new Promise((resolve) => {
      const timer = setTimeout(resolve, milliseconds, false);
      wake = () => (clearTimeout(timer), resolve(true));
    });

  let turns = 0;
  await runContext.run(context, async () => {
    const run = async (): Promise<unknown> =>
      await test({ lab: toldLab(lab, simulation), Connector: connectorFor(context) });
    run().then(() => finish(null), context.fail);
    for (await settled(); !end && ++turns <= turnLimit; await settled()) {
      // ioredis 5 reads a file during its first handshake, which must not make the first run differ from its repeats.
      while (isFirst && context.connecting.size > 0 && (await isStirred(HANDSHAKE_MS))) await settled();
      context.connecting.clear();
      try {
        if (!manager.act(() => simulation.turn()) && !(await isStirred(PATIENCE_MS)))
          context.fail(stuckError(simulation));
      } catch (error) {
        context.fail(error);
      }
    }
  });

  const { failure } = end ?? {
    failure: { error: new Error(`The test has not ended after ${turnLimit} commands and timers.`) },
  };
  const text = String((failure?.error as Error | undefined)?.message ?? failure?.error);
  const isInconclusive = end ? simulation.hasDeath && text.includes(DEATH_ERROR) : !isFirst;
  const story = manager.isClosed ? null : simulation.finish(false);
  const { steps, contested } = simulation.schedule!;
  lab.close();
  const identity = text.replace(/\d+/g, '').slice(0, 40);
  // Each such trial would cost its whole wait again.
  const isFinal = text.startsWith('The test would wait');
  return {
    failure: isInconclusive ? null : failure,
    identity,
    isInconclusive,
    isFinal,
    steps,
    contested,
    turns,
    story,
  };
}

function raceError(tried: number, seed: number, { error }: Failure, script = ''): RaceError {
  const lines = script.trimEnd().split('\n');
  const story = [...(lines.length > MOST_SHOWN_LINES ? ['…'] : []), ...lines.slice(-MOST_SHOWN_LINES)];
  const cause = (error as Error | undefined)?.message ?? String(error);
  const message = `${cause}\n\nSchedule ${tried} failed. To repeat it, pass { seed: ${seed} }. Its story:\n\n${story.join('\n')}`;
  return Object.assign(new Error(message, { cause: error }), { name: 'RaceError', seed, script });
}

/**
 * Runs the test many times, each with a fresh lab and another order of its clients' commands. Rejects with a RaceError if
 * it throws in any. Otherwise it says how many schedules were tried, which is no proof that no other fails.
 */
export async function explore(
  test: ExploredTest,
  options: ExploreTestOptions = {},
): Promise<{ runs: number; inconclusive: number }> {
  if (typeof test !== 'function')
    throw new TypeError('explore takes a function: async ({ lab, Connector }) => { … }');
  const { as, deny, config, ...exploring } = options;
  checkOptions(exploring);
  const labOptions = { as, deny, config };
  const { tried, inconclusive, found } = await withLabTime(async () => {
    const first = { seed: firstSeed(options.seed), turnLimit: MAX_EXPLORED_TURNS, isTold: true };
    const trials = search(exploring, await attempt(test, labOptions, first, true));
    for (let next = trials.next(); ; next = trials.next(await attempt(test, labOptions, next.value))) {
      if (next.done) return next.value;
    }
  });
  if (found) throw raceError(tried, found.seed, found.failure, found.story?.script);
  return { runs: tried, inconclusive };
}
