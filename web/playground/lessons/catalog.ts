import course from 'virtual:course';
import type { Lesson, LessonPart } from '../../core/lesson.js';
import { language } from '../../ui/language.js';

/** What is known of a lesson before its text has been fetched: enough to list it, open it and run it. */
export interface Outline {
  title: string;
  /** Of the part of the course that begins with it. */
  chapter?: string;
  script: string;
}

export interface Chapter {
  title: string;
  ids: string[];
}

const entries = new Map(course.map((entry) => [entry.id, entry]));
const fetched = new Map<string, Record<string, LessonPart[]>>();

export const LESSON_IDS: readonly string[] = [...entries.keys()];

/** In the current language, or in English while it has no translation. */
const translated = <T>(translations: Record<string, T> = {}): T | undefined =>
  translations[language()] ?? translations.en;

export const outlineOf = (id: string): Outline | undefined => translated(entries.get(id)?.outlines);

/** False if the network fails. */
export async function fetchLesson(id: string): Promise<boolean> {
  const entry = entries.get(id);
  if (!entry) return true;
  const loaded = await Promise.all([entry.load(), import('./live-parts.js')]).catch(() => null);
  if (loaded) fetched.set(id, loaded[0].default);
  return loaded !== null;
}

/** Once it has been fetched. */
export function findLesson(id: string): Lesson | undefined {
  const outline = outlineOf(id);
  const parts = translated(fetched.get(id));
  return outline && parts && { ...outline, parts, examples: parts.filter((part) => part.kind === 'example') };
}

export function chapters(): Chapter[] {
  const found: Chapter[] = [];
  for (const id of LESSON_IDS) {
    const title = outlineOf(id)?.chapter;
    if (title !== undefined || found.length === 0) found.push({ title: title ?? '', ids: [] });
    found.at(-1)?.ids.push(id);
  }
  return found;
}
