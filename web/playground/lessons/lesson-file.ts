import { parseArticle, type Lesson } from '../../core/lesson.js';
import { readScript } from '../editor/script-file.js';
import { words } from './words.js';

const MAX_MEGABYTES = 1;
const EXTENSION = /\.(md|mdx|markdown)$/i;

export const isMarkdown = ({ name }: { name: string }): boolean => EXTENSION.test(name);

/** A refusal is a function, so that it is worded in the language of the moment. */
export async function readLesson(file: File): Promise<{ lesson: Lesson } | { refusal: () => string }> {
  const read = await readScript(file, MAX_MEGABYTES);
  if ('refusal' in read) return read;
  try {
    return { lesson: parseArticle(read.script, file.name.replace(EXTENSION, '')) };
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return { refusal: () => words().faultyFile(file.name, error.message) };
  }
}
