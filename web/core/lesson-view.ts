/** What a lesson is about, and so what stands beside its text. Apart from lesson.ts, which brings the Markdown parser. */
import { refuse } from './sections.js';

const LESSON_VIEWS = ['picture', 'clients', 'plots', 'memory', 'cluster', 'nodes'] as const;

export type LessonView = (typeof LESSON_VIEWS)[number];

export const DEFAULT_VIEW: LessonView = 'picture';

export type ViewReader = (name: string, line: number) => LessonView | undefined;

/** For anyone's article, where `view` may be another tool's setting. */
export const viewNamed = (name: string): LessonView | undefined =>
  LESSON_VIEWS.find((view) => view === name.toLowerCase());

/** Throws a SyntaxError for a name that is no view's. */
export const requireView: ViewReader = (name, line) =>
  viewNamed(name) ?? refuse(line, `there is no view "${name}"; use ${LESSON_VIEWS.join(', ')}`);
