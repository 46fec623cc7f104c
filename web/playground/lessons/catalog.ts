import { parseLesson, type Lesson } from '../../core/lesson.js';
import { language } from '../../ui/language.js';

const SOURCES = import.meta.glob<string>('../../../examples/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const FILE_NAME = /\/\d+-([^/.]+)\.(\w+)\.md$/;

/** Each lesson by its id, in the order of the files' numbers, then by language. */
const lessons = new Map<string, Map<string, Lesson>>();
for (const [path, source] of Object.entries(SOURCES).sort(([a], [b]) => a.localeCompare(b, 'en'))) {
  const [, id, code] = FILE_NAME.exec(path) ?? [];
  if (id && code)
    lessons.set(id, (lessons.get(id) ?? new Map<string, Lesson>()).set(code, parseLesson(source)));
}

export const LESSON_IDS: readonly string[] = [...lessons.keys()];

/** In the current language, or in English while it has no translation. */
export function findLesson(id: string): Lesson | undefined {
  const translations = lessons.get(id);
  return translations?.get(language()) ?? translations?.get('en');
}
