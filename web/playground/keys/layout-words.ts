import { messages } from '../../ui/language.js';

/** The names of the figures in an Inspection's `layout`. */
export const layoutWords = messages<Record<string, string>>({
  en: { buckets: 'buckets', nodes: 'nodes', levels: 'levels', listpackBytes: 'listpack bytes' },
  ru: { buckets: 'бакетов', nodes: 'узлов', levels: 'уровней', listpackBytes: 'байт в listpack' },
});
