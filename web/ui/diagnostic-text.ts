import type { Diagnostic } from '../core/types.js';
import { language } from './language.js';

/** By `Diagnostic.id`; each is given the word that the remark is about. */
const RUSSIAN: Readonly<Record<string, (subject: string) => string>> = {
  'unclosed-quote': () => 'Кавычка не закрыта.',
  'unclosed-heredoc': (subject) => `Нет строки, которая закрывает блок ${subject}.`,
};

/** A remark on a script, in the current language. The English is the engine's own. */
export function diagnosticText({ id, subject, text }: Diagnostic): string {
  return (language() === 'ru' ? RUSSIAN[id]?.(subject) : undefined) ?? text;
}
