/** A reader's own Markdown as a lesson. Its text rides in the tab's history entry, so a reload and Back find it. */
import { isRecord } from '../../core/journal.js';
import type { Lesson } from '../../core/lesson.js';
import { MARKDOWN_EXTENSION } from '../../core/markdown-extension.js';
import { inert } from '../../ui/console-text.js';
import { readScript } from '../editor/script-file.js';
import type * as Parser from './parser.js';
import { words } from './words.js';

const MAX_MEGABYTES = 1;
const DRAFT_PREFIX = 'markdown:';
const STATE_VERSION = 1;

export interface LessonFile {
  name: string;
  text: string;
  lesson: Lesson;
  /** Names the work on it. An edited file has another, since the old work may no longer fit. */
  draft: string;
}

export const isMarkdown = ({ name }: { name: string }): boolean => MARKDOWN_EXTENSION.test(name);

export const isFileDraft = (draft: string): boolean => draft.startsWith(DRAFT_PREFIX);

/** FNV-1a. The browser's own digests are missing from pages served over plain HTTP. */
function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** A refusal is a function, so that it is worded in the language of the moment. */
type Reading = LessonFile | { refusal: () => string };

let parser: typeof Parser | undefined;

async function fetchParser(): Promise<void> {
  parser = await import('./parser.js').catch(() => undefined);
}

function parse(name: string, text: string): Reading {
  if (!parser) return { refusal: () => words().noParser(name) };
  try {
    const lesson = parser.parseArticle(text, name.replace(MARKDOWN_EXTENSION, ''));
    return { name, text, lesson, draft: `${DRAFT_PREFIX}${checksum(text)}:${name}` };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { refusal: () => words().faultyFile(name, inert(error.message)) };
  }
}

export async function readLesson(file: File): Promise<Reading> {
  const [read] = await Promise.all([readScript(file, MAX_MEGABYTES), fetchParser()]);
  return 'refusal' in read ? read : parse(inert(file.name), read.script);
}

export function pushFileEntry({ name, text }: LessonFile, address: URL): void {
  try {
    history.pushState({ version: STATE_VERSION, name, text }, '', address);
  } catch {
    // Browsers limit an entry's size. The file still opens, and its work returns when it is opened again.
    history.pushState(null, '', address);
  }
}

function textOfEntry(): { name: string; text: string } | null {
  const state: unknown = history.state;
  if (!isRecord(state) || state.version !== STATE_VERSION) return null;
  const { name, text } = state;
  return typeof name === 'string' && typeof text === 'string' ? { name, text } : null;
}

/** Fetches what `fileOfEntry` needs. */
export async function prepareEntry(): Promise<void> {
  if (textOfEntry()) await fetchParser();
}

/** The file of the tab's present history entry, if it has one. */
export function fileOfEntry(): Reading | null {
  const entry = textOfEntry();
  return entry && parse(entry.name, entry.text);
}
