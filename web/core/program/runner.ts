/** Runs and explores programs. */
import type { QuickJSWASMModule } from 'quickjs-emscripten-core';
import type { WasmBytes } from '../bindings.js';
import type { Engine } from '../engine.js';
import { withEngine } from '../exercise.js';
import type { ProgramExploration, ProgramFailure, ProgramResult } from './result.js';
import { isFatal, MAX_TURNS, OWN_FILE, ProgramRun, type RunSetup } from './run.js';
import { loadInterpreter } from './sandbox.js';
import {
  checkOptions,
  firstSeed,
  MAX_EXPLORED_TURNS,
  MAX_STORY_ENTRIES,
  search,
  USUAL_RUNS,
  type Attempt,
  type ExploreOptions,
  type Trial,
} from './search.js';

/** A program; or an exercise's answer, and the check that imports it. */
export interface Sources {
  program: string;
  check?: string;
}

const modulesOf = ({ program, check }: Sources): Record<string, string> =>
  check === undefined ? { [OWN_FILE]: program } : { [OWN_FILE]: program, 'check.js': check };

function commandNames(engine: Engine): string {
  const names = engine
    .commands()
    .flatMap(({ name, group }) => (group === 'directive' ? [] : name.split(' ', 1)));
  return [...new Set(names)].join(' ').toLowerCase();
}

export class ProgramRunner {
  #interpreter: QuickJSWASMModule | undefined;

  /** `wasm` is QuickJS's module. */
  constructor(private readonly wasm: WasmBytes) {}

  /** In the lab as it stands. The seed of a schedule repeats that schedule. */
  async run(
    engine: Engine,
    sources: Sources,
    setup: Pick<RunSetup, 'seed' | 'storyLimit' | 'outage'>,
  ): Promise<ProgramResult> {
    this.#interpreter ??= await loadInterpreter(this.wasm);
    const whole = {
      ...setup,
      modules: modulesOf(sources),
      commands: commandNames(engine),
      turnLimit: MAX_TURNS,
    };
    return this.#complete(new ProgramRun(this.#interpreter, engine, whole));
  }

  /** `options` override those that the program exports. `report` is told the share of the schedules that is done. */
  async explore(
    createEngine: () => Engine,
    sources: Sources,
    options: ExploreOptions = {},
    report: (fraction: number) => void = () => {},
  ): Promise<ProgramExploration> {
    checkOptions(options);
    const common = { modules: modulesOf(sources), commands: withEngine(createEngine, commandNames) };
    let exported: unknown;
    const attempt = async (
      { seed, turnLimit, isTold }: Attempt,
      isFirst = false,
    ): Promise<Trial<ProgramFailure>> => {
      const interpreter = (this.#interpreter ??= await loadInterpreter(this.wasm));
      return withEngine(createEngine, (engine) => {
        const run = new ProgramRun(interpreter, engine, {
          ...common,
          seed,
          turnLimit,
          storyLimit: isTold ? MAX_STORY_ENTRIES : 0,
        });
        const { failure, story } = this.#complete(run);
        exported = run.options;
        const { steps, contested } = run.simulation.schedule!;
        const isInconclusive =
          (run.diedWithClient && run.simulation.hasDeath) || (failure?.kind === 'endless' && !isFirst);
        const identity = `${failure?.kind} ${failure?.line ?? failure?.message.replace(/\d+/g, '')}`;
        return {
          failure: isInconclusive ? null : failure,
          identity,
          isInconclusive,
          isFinal: isFatal(failure),
          steps,
          contested,
          turns: run.turns,
          story,
        };
      });
    };

    const first = await attempt(
      { seed: firstSeed(options.seed), turnLimit: MAX_EXPLORED_TURNS, isTold: true },
      true,
    );
    const all = { ...(exported as ExploreOptions | undefined), ...options };
    try {
      checkOptions(all);
    } catch (error) {
      const failure = { kind: 'error', message: (error as Error).message, line: null } as const;
      return { tried: 1, inconclusive: 0, found: { seed: firstSeed(), failure, story: null } };
    }
    const trials = search(all, first);
    for (let next = trials.next(), done = 1; ; done++) {
      if (next.done) return next.value;
      report(Math.min(done / (all.runs ?? USUAL_RUNS), 1));
      next = trials.next(await attempt(next.value));
    }
  }

  #complete(run: ProgramRun): ProgramResult {
    const result = run.complete();
    if (isFatal(result.failure)) this.#interpreter = undefined;
    return result;
  }
}
