/** What the engine reports as an id and its values, said in the words that are given. */
import type { Sections } from '#languages/types';
import type { DirectiveResult, KeyScanResult, LostWrites, RestartResult } from './directive-result.js';
import { fill, lookUp } from './message.js';
import { toWord } from './text.js';
import type { Advice, Conversion, Diagnostic, Step } from './types.js';

/** The engine also quotes a lost write, by the run's own rule for bytes that are not ASCII. */
export type ReportedWrite = LostWrites['firstLost'][number] & { shown?: string };

export function sayAdvice(
  words: Sections['engine/advice'],
  { id, count = 0 }: Pick<Advice, 'id' | 'count'>,
  names: { command: string; key: string; replacement: string },
): string {
  return fill(lookUp(words, id) ?? id, { ...names, count });
}

export function sayConversion(
  words: Sections['engine/conversions'],
  { reason, setting, limit, actual }: Omit<Conversion, 'text'>,
): string {
  return fill(lookUp(words, reason) ?? reason, { setting: setting ?? '', limit, actual });
}

export function sayDiagnostic(
  words: Sections['engine/diagnostics'],
  { id, subject, server = '', since = '' }: Pick<Diagnostic, 'id' | 'subject' | 'server' | 'since'>,
): string | undefined {
  const message = lookUp(words, id);
  return message && fill(message, { subject, server, since });
}

/** The diagnostics that end a run, and what their step prints before them. */
const STOPS = { 'waits-for-ever': '(blocked)', 'too-much-output': '(error)', 'out-of-memory': '(error)' };

/** What a step prints if it ends the run, with no reply to show. */
export function sayStop(
  words: Sections['engine/diagnostics'],
  diagnostics: Step['diagnostics'],
): string | undefined {
  const cause = diagnostics.at(-1);
  const mark = cause && lookUp(STOPS, cause.id);
  return mark && `${mark} ${sayDiagnostic(words, cause)}`;
}

function sayRestart(words: Sections['engine/reports'], result: RestartResult): string {
  if (result.rejoins) return words.rejoined;
  const { source, keys } = result;
  return `${words.restarted({ source: words.sources[source], keys })}\n${sayLost(words, result)}`;
}

function sayLost(words: Sections['engine/reports'], { lost, firstLost }: LostWrites): string {
  // Numbered, so that in a transcript none is taken for a command that lacks its prompt.
  const writes = firstLost.map(
    ({ db, words: sent, shown = sent.map(toWord).join(' '), isCut }: ReportedWrite, place) =>
      `${place + 1}) ${db === 0 ? '' : `[${db}] `}${shown}${isCut ? '...' : ''}`,
  );
  return [
    lost === 0 ? words.noneLost : words.lost({ count: lost }),
    ...writes,
    ...(lost > writes.length ? [words.moreLost({ count: lost - writes.length })] : []),
  ].join('\n');
}

/** What a directive prints; '' if nothing. */
export function sayResult(
  words: Sections['engine/reports'],
  result: Exclude<DirectiveResult, KeyScanResult>,
): string {
  switch (result.directive) {
    case ':repeat': {
      const { ran, errors, replyText: reply } = result;
      return errors > 0 ? words.repeatFailed({ ran, errors, reply }) : words.repeated({ ran, reply });
    }
    case ':crash':
    case ':failover':
      return sayRestart(words, result);
    case ':start':
      return 'source' in result ? sayRestart(words, result) : '';
    case ':heal':
      return result.lost > 0 ? sayLost(words, result) : '';
    case ':migrate':
      return result.left === null
        ? words.migrated(result)
        : words.migrating({ ...result, left: result.left });
    case ':replica':
      return words.replica({ lag: result.lagMs });
    case ':cluster':
      return result.nodes ? words.shards({ count: result.nodes }) : words.cluster;
    case ':nodes':
    case ':node':
    case ':stop':
    case ':partition':
    case ':skew':
    case ':fault':
    case ':advance':
    case ':as':
    case ':deny':
    case ':client':
    case ':disconnect':
    case ':reset':
      return '';
  }
}

export const isKeyScan = (result: DirectiveResult): result is KeyScanResult =>
  result.directive === ':bigkeys' || result.directive === ':memkeys';
