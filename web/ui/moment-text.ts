import words from '#words/ui/moment';
import { FIRST_CLIENT, printable } from './console-text.js';
import { formatDuration } from './format.js';
import { shownWord } from './key-name.js';
import type { MomentNote } from '../worker/history/notes.js';

/** What happened, on one line. */
export function momentText(note: MomentNote | undefined): string {
  if (!note) return words().beginning;
  const { kind, client, directive, spanMs } = note;
  const text = printable(note.text.replace(/\n.*/s, ' …'));
  if (kind === 'advance' || kind === 'flow') return `+${formatDuration(spanMs)}`;
  if (kind === 'load') return words().loaded({ name: text });
  if (kind === 'cancel') return `^C ${words().cancelled}`;
  return client === FIRST_CLIENT || directive ? text : `${shownWord(client)}> ${text}`;
}

/** From the last `:reset` on, that one included. */
export function sinceReset(notes: readonly MomentNote[]): MomentNote[] {
  return notes.slice(
    Math.max(
      notes.findLastIndex(({ directive }) => directive === ':reset'),
      0,
    ),
  );
}

/** The server itself went down, or was replaced. */
export const isOutage = ({ directive }: Pick<MomentNote, 'directive'>): boolean =>
  directive === ':crash' || directive === ':failover';

const OTHER_NODE_EVENTS = [':stop', ':start', ':partition', ':heal', ':skew', ':migrate', ':fault'];

/** Something was done to the nodes or the network, which is no one client's doing. */
export const isNodeEvent = (note: Pick<MomentNote, 'directive'>): boolean =>
  isOutage(note) || OTHER_NODE_EVENTS.includes(note.directive ?? '');
