/** What the page's terminal and the command line's prompt both show around replies. No DOM. */
import words from '#words/ui/console';
import { syntaxHint } from '../core/assist/index.js';
import type { ClientStatus, CommandDoc } from '../core/engine-types.js';
import { toWord } from '../core/text.js';
import { CONTROLS } from '../core/lines.js';
import type { ClientMode, Conversion, Step } from '../core/types.js';
import { conversionText } from './conversion-text.js';
import { formatDuration, signedDuration } from './format.js';
import { formatCount } from './language.js';

export const FIRST_CLIENT = 'main';

const CONTROL_PICTURES = 0x2400;
/** Hints are not worked out for lines longer than a person types. */
const MAX_HINTED_LENGTH = 1000;

/** One line of text in which nothing can steer a terminal: control characters become their pictures. */
export function printable(line: string): string {
  return line.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, (character) => {
    if (character === '\t') return ' ';
    return character < ' ' ? String.fromCharCode(CONTROL_PICTURES + character.charCodeAt(0)) : '\ufffd';
  });
}

/** An author's text as a page draws it, lines and tabs kept. What runs keeps its controls. */
export const inert = (text: string): string => text.replace(CONTROLS, printable);

/** The first two are redis-cli's. It has no prompt at all during MONITOR. */
const MODE_MARKS = { transaction: '(TX)', subscribed: '(subscribed mode)', monitor: '(monitor)' };

export function promptText(client: string, db: number, modes: readonly ClientMode[] = []): string {
  const marks = modes.map((mode) => MODE_MARKS[mode]).join('');
  return `${client === FIRST_CLIENT ? 'kvlab' : toWord(client)}${db === 0 ? '' : `[${db}]`}${marks}> `;
}

/** A script that gives a client a new connection in that database, as redis-cli does when it leaves a mode. */
export function reconnection(client: string, db: number): string {
  const name = toWord(client);
  const back = client === FIRST_CLIENT ? [] : [`:client ${name}`];
  return [`:disconnect ${name}`, ...back, ...(db === 0 ? [] : [`SELECT ${db}`])].join('\n');
}

/** The arguments that remain to be typed, as they are shown right after `line`. */
export function hintAfter(line: string, docs: readonly CommandDoc[]): string {
  if (line.length > MAX_HINTED_LENGTH || line.includes('\n')) return '';
  const hint = syntaxHint(line, docs);
  return hint === '' || line.endsWith(' ') ? hint : ` ${hint}`;
}

export function waitText({ keys, until }: NonNullable<ClientStatus['blocked']>, now: number): string {
  const { waits, waitsOn, timeout, noTimeout } = words();
  const left = until === null ? noTimeout : timeout({ duration: formatDuration(until - now) });
  return keys.length > 0 ? waitsOn({ keys: keys.map(toWord).join(', '), left }) : waits({ left });
}

export function conversionNote(conversion: Conversion): string {
  const { key, from, to, iteration } = conversion;
  const when = iteration === null ? '' : words().iteration({ count: formatCount(iteration) });
  return `${toWord(key)}: ${from} → ${to}${when}: ${conversionText(conversion)}`;
}

export const directiveName = ({ result }: Step): string => result?.directive ?? '';

export const wasCancelled = ({ result }: Step): boolean =>
  result?.directive === ':repeat' && result.cancelled;

/** What a step did that its reply does not show; '' if nothing. */
export function effectNote(step: Step): string {
  const { redirections, node } = step;
  const hops = redirections.map(({ kind, slot, from }, index) =>
    words().redirected[kind]({ slot: String(slot), from, to: redirections[index + 1]?.from ?? node ?? '' }),
  );
  return [...hops, ownEffect(step)].filter(Boolean).join(' ');
}

function ownEffect({ result, elapsedMs, ...step }: Step): string {
  const node = step.node ?? '';
  if (result?.directive === ':repeat' && result.cancelled)
    return words().cancelled({ ran: formatCount(result.ran), times: formatCount(result.times) });
  switch (result?.directive) {
    case ':advance':
      return words().advanced({ duration: formatDuration(result.durationMs) });
    case ':reset':
      return words().fresh;
    case ':disconnect':
      return words().disconnected({ client: toWord(result.name) });
    case ':crash':
      return words().crashed({ lost: formatCount(result.lost) });
    case ':failover':
      return words().failedOver({ lost: formatCount(result.lost) });
    case ':nodes':
      return words().nodes({ count: result.nodes ?? 1 });
    case ':node':
      return words().node({ node });
    case ':stop':
      return words().stopped({ node });
    case ':partition':
      return words().cutOff({ node });
    case ':heal':
      return words().healed;
    case ':skew':
      return words().skewed({ node, duration: signedDuration(result.skewMs) });
    default:
      return elapsedMs > 0 ? words().waited({ duration: formatDuration(elapsedMs) }) : '';
  }
}
