import words from '#words/ui/program';
import type { ProgramExploration, ProgramFailure } from '../../core/program/result.js';
import type { StoryEntry } from '../../core/program/story.js';
import { formatCount } from '../language.js';

/** Without its line. */
export function failureText({ kind, message }: ProgramFailure): string {
  const { failures } = words();
  if (kind === 'check') return message ? failures.check({ message }) : failures.bareCheck;
  if (kind === 'stuck') return message ? failures.blocked({ command: message }) : failures.stuck;
  return kind === 'error' ? message : failures[kind];
}

export const withLine = (failure: ProgramFailure): string =>
  failure.line === null
    ? failureText(failure).replace(/^./u, (first) => first.toUpperCase())
    : words().atLine({ line: failure.line, text: failureText(failure) });

/** For an exploration that has found nothing. */
export function cleanText({ tried, inconclusive }: ProgramExploration): string {
  const doubt = inconclusive > 0 ? ` ${words().inconclusive({ count: formatCount(inconclusive) })}` : '';
  return words().clean({ count: tried }) + doubt;
}

/** What an entry other than a command, a call or a directive says. */
export function eventText(entry: StoryEntry): string {
  const { events } = words();
  if (entry.kind === 'pause') return events.pause({ ms: formatCount(Math.round(entry.ms)) });
  return entry.kind === 'death' || entry.kind === 'lost-reply' || entry.kind === 'quit'
    ? events[entry.kind]
    : '';
}
