import type { CommandDoc } from '../core/engine-types.js';
import { RUSSIAN_SUMMARIES } from './command-summaries.ru.js';
import { language } from './language.js';

/** What a command does, in the current language. The English is the engine's own. */
export function commandSummary(doc: CommandDoc): string {
  return (language() === 'ru' ? RUSSIAN_SUMMARIES[doc.name] : undefined) ?? doc.summary;
}
