import type { CommandDoc } from '../core/engine-types.js';
import { RUSSIAN_SUMMARIES } from './command-summaries.ru.js';
import { language } from './language.js';

const RUSSIAN_LINKS: Readonly<Record<string, string>> = {
  with: 'с',
  and: 'и',
  or: 'или',
  'closing the connection': 'закрытие соединения',
};
const LINK = new RegExp(`\\b(?:${Object.keys(RUSSIAN_LINKS).join('|')})\\b`, 'g');

/** What a command does, in the current language. The English is the engine's own. */
export function commandSummary(doc: CommandDoc): string {
  return (language() === 'ru' ? RUSSIAN_SUMMARIES[doc.name] : undefined) ?? doc.summary;
}

/** `CommandDoc.replacedBy`, such as 'ZRANGE with BYSCORE and REV', in the current language. */
export function replacementText(replacedBy: string): string {
  return language() === 'ru' ? replacedBy.replace(LINK, (link) => RUSSIAN_LINKS[link] ?? link) : replacedBy;
}
