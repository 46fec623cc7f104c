import { splitFrontMatter } from '../../core/front-matter.js';
import { parseLesson, type Lesson } from '../../core/lesson.js';
import { language } from '../../ui/language.js';

const SOURCES = import.meta.glob<string>('../../../examples/*.md', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const FILE_NAME = /\/\d+-([^/.]+)\.(\w+)\.md$/;
const TITLE = /^# (.*)$/m;

/** One file. It is parsed when it is first opened. */
interface Translation {
  source: string;
  title: string;
  /** Of the part of the course that begins with it. */
  chapter: string | undefined;
  lesson?: Lesson;
}

export interface Chapter {
  title: string;
  ids: string[];
}

/** Each lesson by its id, in the order of the files' numbers, then by language. */
const lessons = new Map<string, Map<string, Translation>>();
for (const [path, source] of Object.entries(SOURCES).sort(([a], [b]) => a.localeCompare(b, 'en'))) {
  const [, id, code] = FILE_NAME.exec(path) ?? [];
  if (!id || !code) continue;
  const { settings, body } = splitFrontMatter(source);
  const title = TITLE.exec(body)?.[1]?.replaceAll('`', '') ?? id;
  const translations = lessons.get(id) ?? new Map<string, Translation>();
  lessons.set(id, translations.set(code, { source, title, chapter: settings.get('chapter') }));
}

export const LESSON_IDS: readonly string[] = [...lessons.keys()];

/** In the current language, or in English while it has no translation. */
const translationOf = (id: string): Translation | undefined =>
  lessons.get(id)?.get(language()) ?? lessons.get(id)?.get('en');

export const lessonTitle = (id: string): string | undefined => translationOf(id)?.title;

export function findLesson(id: string): Lesson | undefined {
  const translation = translationOf(id);
  return translation && (translation.lesson ??= parseLesson(translation.source));
}

export function chapters(): Chapter[] {
  const found: Chapter[] = [];
  for (const id of LESSON_IDS) {
    const title = translationOf(id)?.chapter;
    if (title !== undefined || found.length === 0) found.push({ title: title ?? '', ids: [] });
    found.at(-1)?.ids.push(id);
  }
  return found;
}
