import type { Engine } from '../core/engine.js';
import { labSeedOf } from '../core/program/plan.js';
import { surveyScript } from '../core/script-text.js';
import type { Step } from '../core/types.js';
import { loadBindings } from '../node/load.js';
import { outliveReader, Output } from './output.js';
import { isProgramFile, readRunnableScripts, type RunnableScript } from './read-scripts.js';
import { FiledLab, type OpenOptions } from './snapshots.js';
import { complaints, explanation, jsonLine, logLines, overBudget, withHelp } from './step-text.js';
import { UsageError } from './usage-error.js';

export interface RunFlags extends OpenOptions {
  escape?: boolean;
  explain?: boolean;
  json?: boolean;
  maxWork?: number;
}

/** For the inside of a `:repeat`, which prints nothing. Any other command may have a huge reply, so goes alone. */
const SILENT_BURST = 10_000;

function linesOf(step: Step, { json, explain }: RunFlags): string[] {
  if (json) return [jsonLine(step)];
  if (step.kind === 'stalled') return [];
  return [...(step.text === '' ? [] : [step.text]), ...(explain ? explanation(step) : [])];
}

/** Returns whether the next script should run. */
async function runScript(
  engine: Engine,
  { name, text, isBlock }: RunnableScript,
  flags: RunFlags,
  output: Output,
  shutdown: AbortSignal,
): Promise<boolean> {
  // In the prompt's place, it must stop at once after a SHUTDOWN.
  const terse = !flags.json && !flags.explain && flags.maxWork === undefined && !flags.resumes;
  const script = engine.start(text, { escape: flags.escape, terse });
  for (let commands = 1; ;) {
    const { steps, state } = script.resume(terse ? {} : { statements: 1, commands });
    commands = steps.length === 0 ? SILENT_BURST : 1;
    for (const step of steps) {
      for (const line of linesOf(withHelp(step, engine), flags)) output.add(line);
      const excess = overBudget(step, flags.maxWork);
      if (step.kind === 'invalid' || step.kind === 'stalled' || excess.length > 0) process.exitCode = 1;
      // A server's log is no part of its replies, so it goes to standard error, unless the output has it already.
      const log = flags.json || flags.explain ? [] : logLines(step);
      const asides = [...log.map((text) => ({ line: step.line, text })), ...complaints(step), ...excess];
      if (output.full || asides.length > 0) await output.flush();
      for (const { line, text } of asides) console.error('%s', `${name}:${line}: ${text}`);
    }
    if (shutdown.aborted) return false;
    if (state === 'quit' || steps.some(({ kind }) => kind === 'stalled')) return isBlock ?? false;
    if (state === 'done') return true;
  }
}

/** `kvlab run`: the scripts share one lab with a manual clock, and each starts as the client 'main'. */
export async function run(files: readonly string[], flags: RunFlags): Promise<void> {
  const scripts = await readRunnableScripts(files);
  const bindings = await loadBindings();
  if (flags.maxWork !== undefined && scripts.some(isProgramFile))
    throw new UsageError('--max-work is for scripts, not for programs');
  // The deadlines in an append-only file are in real time, which is also what `redis-cli --pipe` would meet.
  const isRealTime =
    flags.load === undefined && scripts.some(({ text }) => surveyScript(bindings, text).firstRespLine > 0);
  const now = flags.now ?? (isRealTime ? Date.now() : undefined);
  const seed = scripts.some(isProgramFile) ? labSeedOf(flags.seed ?? 1) : flags.seed;
  const shutdown = new AbortController();
  // In the prompt's place it keeps its file as the prompt does.
  const controls = flags.resumes
    ? { isInterrupted: () => false, shutDown: () => shutdown.abort() }
    : undefined;
  const lab = await FiledLab.open(bindings, { ...flags, now, seed }, controls);
  if (lab.dump) outliveReader();

  const output = new Output();
  for (const script of scripts) {
    if (isProgramFile(script)) {
      const { runProgram } = await import('./program.js');
      if (!(await runProgram(lab.engine, script, flags, output))) process.exitCode = 1;
    } else if (!(await runScript(lab.engine, script, flags, output, shutdown.signal))) break;
  }
  await output.flush();
  if (!shutdown.signal.aborted) lab.saveAtExit();
}
