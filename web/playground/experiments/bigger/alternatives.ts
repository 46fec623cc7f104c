import { splitWords } from '../../../core/assist/words.js';
import type { Step } from '../../../core/types.js';
import { MIDDLE, type Command, type Plan } from './plan.js';

/** How a command that is plotted beside the user's differs from it. */
export type Contrast = 'cursor' | 'window' | 'background' | 'middle' | 'other';

export interface Rival {
  contrast: Contrast;
  command: Command;
}

const PAGE = '100';
/** A command that does no more on a big key needs no alternative. */
const MODEST_WORK = 1000;

export const isCursor = ([name]: Command): boolean => typeof name === 'string' && /^[HSZ]?SCAN$/i.test(name);

function contrastOf(command: string[], { name }: Plan): Contrast {
  if (isCursor(command)) return 'cursor';
  if (command[0] === 'UNLINK' || command.at(-1) === 'ASYNC') return 'background';
  return command[0]?.includes('RANGE') && name.includes('RANGE') ? 'window' : 'other';
}

/** For commands about which the engine has no advice. */
function ownRival({ name, command, roles, range }: Plan): Rival | null {
  if (/^FLUSH(DB|ALL)$/.test(name) && !roles.includes('ASYNC')) {
    return { contrast: 'background', command: [name, 'ASYNC'] };
  }
  if (/^Z(REV)?RANGE/.test(name) && range && !roles.includes('LIMIT')) {
    return { contrast: 'window', command: [...command, 'LIMIT', '0', PAGE] };
  }
  if (/^X(REV)?RANGE$|^XREAD/.test(name) && !roles.includes('COUNT')) {
    const place = roles.includes('STREAMS') ? roles.indexOf('STREAMS') : roles.length;
    return { contrast: 'window', command: command.toSpliced(place, 0, 'COUNT', PAGE) };
  }
  return null;
}

/** What to plot beside the command, given its Step on a key that is big enough for advice. */
export function rivalOf(plan: Plan, { advice, work }: Step): Rival | null {
  // An index that suits the user's short list is near the end of a long one, which hides the walk.
  if (plan.roles.includes('index')) {
    return { contrast: 'middle', command: plan.command.with(plan.roles.indexOf('index'), MIDDLE) };
  }
  const instead = advice.find(({ id, instead }) => instead && id !== 'deprecated')?.instead;
  if (!instead) return work > MODEST_WORK ? ownRival(plan) : null;
  const command = splitWords(instead).map(({ text }) => text);
  return { contrast: contrastOf(command, plan), command };
}
