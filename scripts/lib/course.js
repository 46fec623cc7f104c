import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { splitFrontMatter } from '../../web/core/front-matter.js';
import { parseLesson } from '../../web/core/lesson.js';
import { root } from './shell.js';

const COURSE = 'virtual:course';
const FILE_NAME = /^\d+-([^.]+)\.(\w+)\.md$/;

/** @param {string} file */
function readTranslation(file) {
  const source = readFileSync(join(root, 'examples', file), 'utf8');
  try {
    return { ...parseLesson(source), chapter: splitFrontMatter(source).settings.get('chapter') };
  } catch (error) {
    throw error instanceof SyntaxError ? new Error(`examples/${file}, ${error.message}`) : error;
  }
}

/** Each lesson by its id, in the order of the files' numbers. */
function readCourse() {
  /** @type {Map<string, { outlines: Record<string, unknown>, parts: Record<string, unknown> }>} */
  const course = new Map();
  for (const file of readdirSync(join(root, 'examples')).sort()) {
    const [, id, language] = FILE_NAME.exec(file) ?? [];
    if (!id || !language) continue;
    const { title, chapter, script, parts } = readTranslation(file);
    const lesson = course.get(id) ?? { outlines: {}, parts: {} };
    lesson.outlines[language] = { title, chapter, script };
    lesson.parts[language] = parts;
    course.set(id, lesson);
  }
  return course;
}

/**
 * Parses the lessons at build time, so that the page needs no Markdown parser for them, and gives each a chunk.
 * web/playground/lessons/virtual-course.d.ts describes the module.
 * @returns {import('vite').Plugin}
 */
export function coursePlugin() {
  const course = readCourse();
  const index = Array.from(
    course,
    ([id, { outlines }]) =>
      `{ ...${JSON.stringify({ id, outlines })}, load: () => import(${JSON.stringify(`${COURSE}/lesson-${id}`)}) }`,
  );
  const modules = new Map([[COURSE, `export default [${index.join()}];`]]);
  for (const [id, { parts }] of course)
    modules.set(`${COURSE}/lesson-${id}`, `export default ${JSON.stringify(parts)};`);
  return {
    name: 'course',
    resolveId: (id) => (modules.has(id) ? `\0${id}` : undefined),
    load: (id) => modules.get(id.slice(1)),
  };
}
