import { brief } from '../../core/program/replies.js';
import { commandLine, type StoryEntry } from '../../core/program/story.js';
import { eventText } from './failure-text.js';

/** An entry in words, for a page or a terminal. */
export interface StoryRow {
  ms: string;
  who: string;
  line: number | null;
  action: string;
  /** Null if it has none. */
  reply: string | null;
  /** The schedule did it to the client, who did not ask for it. */
  isEvent: boolean;
}

export function rowOf(entry: StoryEntry): StoryRow {
  const row = {
    ms: entry.at.toFixed(1),
    who: entry.client ?? 'db',
    line: entry.line,
    reply: null,
    isEvent: false,
  };
  if (entry.kind === 'command')
    return { ...row, action: brief(commandLine(entry.words)), reply: entry.reply ?? '…' };
  if (entry.kind === 'db') return { ...row, action: entry.call, reply: entry.reply };
  if (entry.kind === 'directive') return { ...row, who: '', action: brief(entry.text), isEvent: true };
  return { ...row, action: eventText(entry), isEvent: true };
}

/** In columns. */
export function storyLines(entries: readonly StoryEntry[]): string[] {
  const rows = entries
    .map(rowOf)
    .map(({ ms, who, line, action, reply }) => [
      `${ms} ms`,
      who,
      line === null ? '' : `:${line}`,
      reply === null ? action : `${action} → ${reply}`,
    ]);
  const [time = 0, name = 0, place = 0] = [0, 1, 2].map((column) =>
    rows.reduce((most, row) => Math.max(most, row[column]!.length), 0),
  );
  return rows.map(
    ([ms = '', who = '', line = '', text = '']) =>
      `${ms.padStart(time)}  ${who.padEnd(name)}  ${line.padEnd(place)}  ${text}`,
  );
}
