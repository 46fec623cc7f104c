import type { CompleterResult } from 'node:readline';
import { completions, keyPattern } from '../core/assist/index.js';
import type { Engine } from '../core/engine.js';
import { toWord } from '../core/text.js';

const MAX_KEYS = 100;

/** Commands, options and keys, as node:readline asks for them. */
export function complete(line: string, engine: Engine, db: number): CompleterResult {
  const { start, prefix, words, wantsKey } = completions(line, engine.commands());
  const typed = line.slice(start);
  const page = wantsKey ? engine.keys({ db, pattern: keyPattern(prefix), limit: MAX_KEYS }) : undefined;
  const keys = page?.keys.filter(({ expired }) => !expired).map(({ name }) => toWord(name)) ?? [];
  const choices = [...words.map(({ text }) => text).sort(), ...keys];
  if (choices.length === 1) return [[`${choices[0]} `], typed];
  // readline puts what the choices have in common in place of the word, which must neither lose what was
  // typed nor pass over keys that were not fetched.
  const partial = page !== undefined && page.matched > page.keys.length;
  const mixed = new Set(choices.map((choice) => choice.startsWith('"'))).size > 1;
  return partial || mixed ? [[...choices, '…'], ''] : [choices, typed];
}
