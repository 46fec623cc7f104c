import type { Engine } from '../core/engine.js';
import type { ScriptBlock } from '../core/fences.js';
import { entriesOf, isTrue, recordedForm, recordedLines, type Entry } from '../core/recording.js';
import type { Step } from '../core/types.js';
import { complaints, withHelp, type Complaint } from './step-text.js';

export interface WrongOutput {
  entry: Entry;
  recorded: string[];
  truth: string[];
  /** False if the line itself is at fault, so that it is among the faults too. */
  mendable: boolean;
}

/** What running a block showed. Lines count from the start of the block. */
export interface Review {
  /** How many outputs were compared. */
  outputs: number;
  wrong: WrongOutput[];
  /** What no rewriting of outputs can mend. */
  faults: Complaint[];
  warnings: Complaint[];
}

const failed = ({ kind }: Step): boolean => kind === 'invalid' || kind === 'stalled';

/** A blocked command is answered late, and a counted one many times. */
function stepsByLine(steps: readonly Step[]): Map<number, Step[]> {
  const byLine = new Map<number, Step[]>();
  for (const step of steps) {
    if (byLine.has(step.line)) byLine.get(step.line)?.push(step);
    else byLine.set(step.line, [step]);
  }
  return byLine;
}

const outputOf = (steps: readonly Step[] = []): string => steps.flatMap(({ text }) => text || []).join('\n');

function whySilent({ input }: Entry, stopped: boolean): string {
  if (stopped) return 'this line is not reached, or never answered: the run has stopped';
  return `this line is not run: there is no directive ${input.split(/\s/)[0]}`;
}

/** Runs a block in the lab that the blocks above it have left. */
export function review(block: ScriptBlock, engine: Engine): Review {
  const progress = engine.start(block.text).resume();
  const steps = progress.steps.map((step) => withHelp(step, engine));
  const byLine = stepsByLine(steps);
  const stopped = progress.state === 'quit' || steps.some(({ kind }) => kind === 'stalled');
  const unprompted = new Set(
    steps.flatMap(({ diagnostics }) =>
      diagnostics.flatMap(({ id, line }) => (id === 'unprompted-command' ? line : [])),
    ),
  );
  const remarks = steps.flatMap(complaints);
  const entries = entriesOf(block.text);
  // A transcript may record a failure, to show it. A plain script cannot.
  const faultyLines = new Set(entries.length > 0 ? [] : steps.filter(failed).map(({ line }) => line));
  /** True output is no forgotten command, even if it reads like one, as HELP's does. */
  const trueLines = new Set<number>();
  const result: Review = { outputs: 0, wrong: [], faults: [], warnings: [] };

  for (const entry of entries) {
    const own = byLine.get(entry.line) ?? [];
    const truth = recordedForm(outputOf(own), block.fence);
    const recorded = recordedLines(entry, truth);
    const isEmpty = entry.input === '' || entry.input.startsWith('#');
    const isSilentDirective = entry.input.startsWith(':') && own.length > 0 && truth.length === 0;
    if (recorded.length > 0 || !(isEmpty || isSilentDirective)) result.outputs += 1;

    if (own.length === 0 && !isEmpty && (stopped || entry.input.startsWith(':'))) {
      result.faults.push({ line: entry.line, text: whySilent(entry, stopped) });
    } else if (isTrue(recorded, truth)) {
      for (const { line } of recorded) trueLines.add(line);
    } else {
      // A command that lacks its prompt must not be overwritten as if it were output.
      const causes = recorded.map(({ line }) => line).filter((line) => unprompted.has(line));
      if (own.some(failed)) causes.push(entry.line);
      for (const line of causes) faultyLines.add(line);
      const mendable = causes.length === 0;
      result.wrong.push({ entry, truth, recorded: recorded.map(({ text }) => text), mendable });
    }
  }
  for (const { line, text } of remarks) {
    if (faultyLines.has(line)) result.faults.push({ line, text: text.replace(/^warning: /, '') });
    else if (!trueLines.has(line))
      result.warnings.push({ line, text: text.replace(/^(warning: )?/, 'warning: ') });
  }
  result.faults.sort((a, b) => a.line - b.line);
  return result;
}
