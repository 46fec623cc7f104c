/** What the programs' worker does. `wasm` is QuickJS's module. */
import type { WasmBytes } from '../../core/bindings.js';
import type { Exercise } from '../../core/exercise-format.js';
import type { Verdict } from '../../core/exercise.js';
import { emptyJournal, type Journal } from '../../core/journal.js';
import { judgeProgram } from '../../core/program/exercise.js';
import type { ProgramExploration, ProgramResult } from '../../core/program/result.js';
import type { RunSetup } from '../../core/program/run.js';
import { ProgramRunner } from '../../core/program/runner.js';
import type { ExploreOptions } from '../../core/program/search.js';
import { toBase64 } from '../base64.js';
import { Recorder } from '../history/recorder.js';
import type { TaskContext } from '../tasks.js';

/** A longer story would crowd the history, and be slow to play. */
const MOST_KEPT_ENTRIES = 2000;
const MOST_KEPT_BYTES = 16 * 2 ** 20;

export interface RunRequest extends Pick<RunSetup, 'outage'> {
  /** The lab to run in; a fresh one unless given. */
  journal?: Journal;
}

export interface RunAnswer extends ProgramResult {
  /** In place of a story that was too long: the lab's last data as an RDB file in base64, unless that is too large too. */
  finalData: string | null;
}

async function run(
  { bindings }: TaskContext,
  wasm: WasmBytes,
  program: string,
  { journal = emptyJournal(), outage }: RunRequest,
): Promise<RunAnswer> {
  const recorder = new Recorder(bindings, journal, { worthMs: Infinity });
  Array.from(recorder.seek(journal.position));
  const { engine } = recorder.player;
  const result = await new ProgramRunner(wasm).run(
    engine,
    { program },
    { seed: journal.seed, storyLimit: MOST_KEPT_ENTRIES, outage },
  );
  const file = result.story ? null : engine.saveRdb();
  return { ...result, finalData: file && file.length <= MOST_KEPT_BYTES ? toBase64(file) : null };
}

export const PROGRAM_TASKS = {
  run,
  explore: (
    context: TaskContext,
    wasm: WasmBytes,
    program: string,
    options: ExploreOptions,
  ): Promise<ProgramExploration> =>
    new ProgramRunner(wasm).explore(context.createEngine, { program }, options, (fraction) =>
      context.report(fraction),
    ),
  judge: (
    { createEngine }: TaskContext,
    wasm: WasmBytes,
    exercise: Exercise,
    answer: string,
  ): Promise<Verdict> => judgeProgram(new ProgramRunner(wasm), createEngine, exercise, answer),
};

export type ProgramTasks = typeof PROGRAM_TASKS;
