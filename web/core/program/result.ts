/** What comes of running or exploring a program. Plain data, so it can be sent from a worker. */
import type { DatabaseFigures } from './database.js';
import type { Measure } from './measures.js';
import type { Exploration } from './search.js';
import type { Story } from './story.js';

export interface ProgramFailure {
  /** 'loop' keeps the thread, 'endless' awaits for ever and ever, and 'stuck' waits for what cannot come. */
  kind: 'check' | 'error' | 'loop' | 'endless' | 'memory' | 'stuck';
  /** A check's own, the error's, or the command that is stuck. */
  message: string;
  line: number | null;
}

export interface ProgramResult {
  failure: ProgramFailure | null;
  /** What it logged, and how many more lines there were. */
  output: string[];
  omittedOutput: number;
  /** On the lab's clock. */
  elapsedMs: number;
  commands: number;
  measures: Measure[];
  /** With the length of its queue, if it had one. Null if it was not used. */
  database: (DatabaseFigures & { queue: Measure | null }) | null;
  /** The directives, to mark on a plot. */
  marks: { at: number; text: string }[];
  /** Null if it was too long to keep. */
  story: Story | null;
}

export type ProgramExploration = Exploration<ProgramFailure>;
