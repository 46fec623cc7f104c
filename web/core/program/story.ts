/** What happened in one run, in order, and the same as a script that makes it happen again. */
import { toWord } from '../text.js';

interface Moment {
  /** Milliseconds since the run began. */
  at: number;
  /** Whose it is; null for the program as a whole. */
  client: string | null;
  /** Of the source, if it is known. */
  line: number | null;
}

export type Happening =
  /** `reply` is null if none came before the end. */
  | { kind: 'command'; words: readonly string[]; reply: string | null }
  | { kind: 'db'; call: string; reply: string }
  | { kind: 'directive'; text: string }
  /** The client has just stood still for so long. */
  | { kind: 'pause'; ms: number }
  | { kind: 'death' | 'lost-reply' | 'quit' };

export type StoryEntry = Moment & Happening;

export interface Story {
  entries: StoryEntry[];
  /** Run in the lab that the program began in, it sends the same commands at the same times. */
  script: string;
}

/** More is quoted than must be, since a comment follows on the line. */
const asWord = (word: string): string => {
  if (/^[\w{(*][\w:.{}*@+,-]*$|^[-+]\w[\w.]*$/.test(word)) return word;
  const quoted = toWord(word);
  return quoted.startsWith('"') ? quoted : `"${quoted.replaceAll('\\', '\\\\')}"`;
};

export const commandLine = (words: readonly string[]): string => words.map(asWord).join(' ');

const LONGEST_NOTE = 20;

/** Which line of a program the statement that ends there came from, if the script is a story. */
export function sourceLineAfter(script: string, end: number): number | null {
  const note = / {2}# line (\d+)$/.exec(
    script.slice(0, end).slice(-LONGEST_NOTE) + script.slice(end, end + LONGEST_NOTE).split('\n', 1)[0],
  );
  return note && Number(note[1]);
}

function linesOf(entry: StoryEntry): string[] {
  const note = entry.line === null ? '' : `  # line ${entry.line}`;
  switch (entry.kind) {
    case 'command':
      return [commandLine(entry.words) + note];
    case 'db':
      return [`# db.${entry.call} gives ${entry.reply}${note}`];
    case 'directive':
      return [entry.text];
    case 'pause':
      return [`# ${entry.client ?? 'a call to db'} has stood still for ${Math.round(entry.ms)} ms`];
    case 'lost-reply':
      return [`# the reply to ${entry.client} is lost, and its connection drops`];
    case 'death':
      return [`# ${entry.client} dies`, `:disconnect ${entry.client}`];
    case 'quit':
      return [`:disconnect ${entry.client}`];
  }
}

/** Keeps a run's entries and writes its script, unless there come to be more than `limit`. */
export class StoryWriter {
  #story: { entries: StoryEntry[]; lines: string[] } | null;
  #sender = 'main';
  #clock = 0;

  constructor(private readonly limit: number) {
    this.#story = limit > 0 ? { entries: [], lines: [] } : null;
  }

  get isWriting(): boolean {
    return this.#story !== null;
  }

  add(entry: StoryEntry): void {
    if (this.#story?.entries.length === this.limit) this.#story = null;
    if (!this.#story) return;
    const { entries, lines } = this.#story;
    entries.push(entry);
    // A comment needs no clock of its own.
    if (entry.kind !== 'db' && entry.kind !== 'lost-reply') this.#reach(entry.at);
    const sender = entry.kind === 'command' ? entry.client : entry.kind === 'directive' ? 'main' : null;
    if (sender !== null && sender !== this.#sender) lines.push(`:client ${(this.#sender = sender)}`);
    lines.push(...linesOf(entry));
    const leaves = entry.kind === 'death' || entry.kind === 'quit';
    if (leaves && entry.client === this.#sender) this.#sender = 'main';
  }

  /** The last entry has moved the clock to there by itself. */
  skipTo(at: number): void {
    this.#clock = Math.floor(at);
  }

  /** Null if it was too long to keep. */
  finish(at: number): Story | null {
    this.#reach(at);
    return this.#story && { entries: this.#story.entries, script: `${this.#story.lines.join('\n')}\n` };
  }

  #reach(at: number): void {
    const passed = Math.floor(at) - this.#clock;
    if (passed > 0) this.#story?.lines.push(`:advance ${passed}ms`);
    this.skipTo(at);
  }
}
