/** Programs on the command line: `kvlab run app.js` and `kvlab explore`. */
import { readFile, writeFile } from 'node:fs/promises';
import type { Engine } from '../core/engine.js';
import type { Measure } from '../core/program/measures.js';
import type { ProgramFailure, ProgramResult } from '../core/program/result.js';
import { ProgramRunner } from '../core/program/runner.js';
import { MAX_STORY_ENTRIES, type ExploreOptions } from '../core/program/search.js';
import { isProgram } from '../core/program/source.js';
import { loadBindings } from '../node/load.js';
import { DEFAULT_PORT } from '../node/site-server.js';
import { printable } from '../ui/console-text.js';
import { formatCount } from '../ui/language.js';
import { cleanText, failureText } from '../ui/program/failure-text.js';
import { storyLines } from '../ui/program/story-rows.js';
import { shareFragment } from '../ui/share-link.js';
import { openEngine, type ServerFlags } from './open-engine.js';
import type { Output } from './output.js';
import { readScripts, type Script } from './read-scripts.js';
import { causeOf, UsageError } from './usage-error.js';

export interface ExploreFlags extends ExploreOptions, Pick<ServerFlags, 'as' | 'deny'> {
  out?: string;
}

const MOST_SHOWN_ENTRIES = 200;
/** A longer one is of no use in a terminal. */
const LONGEST_LINK = 4000;

const newRunner = async (): Promise<ProgramRunner> =>
  new ProgramRunner(await readFile(new URL('./quickjs.wasm', import.meta.url)));

const fitToPrint = (text: string): string => text.replace(/[^\n]+/g, printable);
const complaint = (name: string, failure: ProgramFailure): string =>
  `${name}${failure.line === null ? '' : `:${failure.line}`}: ${fitToPrint(failureText(failure))}`;
const figure = (value: number): string => formatCount(Number(value.toPrecision(3)));

function measureLine({ name, kind, count, perSecond, errors, p50, p95, p99, max }: Measure): string {
  const unit = kind === 'duration' ? ' ms' : '';
  const spread = Object.entries({ p50, p95, p99, max }).map(
    ([label, value]) => `${label} ${figure(value)}${unit}`,
  );
  const parts = [formatCount(count), `${figure(perSecond)}/s`, ...(kind === 'event' ? [] : spread)];
  return `${name}: ${parts.join(', ')}${errors > 0 ? `, ${formatCount(errors)} failed` : ''}`;
}

function figureLines({ measures, database, elapsedMs }: ProgramResult): string[] {
  if (measures.length === 0) return [];
  const load =
    database &&
    `db: ${formatCount(database.reads)} reads, ${formatCount(database.writes)} writes, longest queue ${formatCount(database.longestQueue)}`;
  return [
    `# modelled, over ${figure(elapsedMs / 1000)} s of the lab's clock`,
    ...measures.map(measureLine),
    ...(load ? [load] : []),
  ];
}

/** Runs it once in that lab. With `explain`, it also prints the story. Returns whether it ended well. */
export async function runProgram(
  engine: Engine,
  { name, text }: Script,
  { seed = 1, explain, json }: { seed?: number; explain?: boolean; json?: boolean },
  output: Output,
): Promise<boolean> {
  const runner = await newRunner();
  const result = await runner.run(
    engine,
    { program: text },
    { seed, storyLimit: explain ? MAX_STORY_ENTRIES : 0 },
  );
  const omitted = result.omittedOutput > 0 ? [`… (+${formatCount(result.omittedOutput)})`] : [];
  const lines = [
    ...storyLines(result.story?.entries ?? []),
    ...result.output.map(fitToPrint),
    ...omitted,
    ...figureLines(result),
  ];
  for (const line of json ? [JSON.stringify(result)] : lines) output.add(line);
  await output.flush();
  if (result.failure) console.error('%s', complaint(name, result.failure));
  return !result.failure;
}

export async function explore(file: string, { as, deny, out, ...options }: ExploreFlags): Promise<void> {
  const [{ name, text }] = (await readScripts([file])) as [Script];
  if (!isProgram(text))
    throw new UsageError(`${name} is not a program, which has a line "export default async function …"`);
  const [bindings, runner] = await Promise.all([loadBindings(), newRunner()]);
  const exploration = await runner.explore(
    () => openEngine(bindings, { as, deny }),
    { program: text },
    options,
  );
  if (!exploration.found) return console.log('%s', cleanText(exploration));

  process.exitCode = 1;
  const { seed, failure, story } = exploration.found;
  const entries = story?.entries ?? [];
  const lines = [
    complaint(name, failure),
    `Schedule ${formatCount(exploration.tried)} failed. The shortest story found, with each step's line:`,
    '',
    ...(entries.length > MOST_SHOWN_ENTRIES ? ['…'] : []),
    ...storyLines(entries.slice(-MOST_SHOWN_ENTRIES)),
    '',
    `Its seed is ${seed}. To repeat it: kvlab run ${name} --seed ${seed}`,
  ];
  const script = `${as ? `:as ${as}\n` : ''}${deny ? `:deny ${deny.join(' ')}\n` : ''}${story?.script ?? ''}`;
  const link = story && story.script.length < 10 * LONGEST_LINK ? await shareFragment({ script }) : '';
  if (link && link.length < LONGEST_LINK)
    lines.push(`With "kvlab play" running: http://127.0.0.1:${DEFAULT_PORT}/${link}`);
  console.log('%s', lines.join('\n'));
  if (out === undefined) return;
  await writeFile(out, script).catch((error: unknown) => {
    throw new UsageError(`cannot write ${out}: ${causeOf(error)}`);
  });
}
