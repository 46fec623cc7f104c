/** Reads a lesson from its Markdown: see docs/lessons.md. */
import type { Token } from 'markdown-it';
import type { Bindings } from './bindings.js';
import { parseExercise, type Exercise } from './exercise-format.js';
import { readInfo } from './fence-info.js';
import { firstLine, linesBefore, parseMarkdown, recogniseBlock } from './fences.js';
import { splitFrontMatter } from './front-matter.js';
import { DEFAULT_VIEW, requireView, viewNamed, type LessonView, type ViewReader } from './lesson-view.js';
import { inputOf } from './outline.js';
import { parsePlot, type PlotBlock } from './plot-block.js';
import { isProgramFence } from './program/source.js';
import { plainText, ProseWriter } from './prose.js';
import { isFilled, type RecordedLine } from './record.js';
import { recordedLinesOf } from './recording.js';
import { refuse } from './sections.js';
import { parseTimeline, type Timeline } from './timeline-block.js';
import { readTranscript, type Exchange } from './transcript.js';

export interface Prose {
  kind: 'prose';
  /** Safe to put in a page: HTML in the Markdown is escaped. */
  html: string;
}

export interface Example {
  kind: 'example';
  /** Their lines count from the start of the Markdown. */
  exchanges: Exchange[];
  /** The outputs of the exchanges, to compare with a run's. */
  recorded: RecordedLine[][];
  /** The commands alone. */
  script: string;
  /** A real server gives other figures or another order, as it does from one run to the next. */
  varies: boolean;
  /** Where its effect is seen, if not in the lesson's own view. */
  view?: LessonView;
}

export interface ProgramBlock {
  kind: 'program';
  source: string;
}

export type LessonPart = Prose | Example | ProgramBlock | Timeline | Exercise | PlotBlock;

export interface Lesson {
  title: string;
  view: LessonView;
  parts: LessonPart[];
  /** The examples among the parts. Each builds on those before it. */
  examples: Example[];
  /** The commands of them all. */
  script: string;
}

const VIEW_SETTING = /[\s{,]view=["']?([\w-]*)/i;

function readExample(bindings: Bindings, content: string, fenceLine: number, varies: boolean): Example {
  const statements = readTranscript(bindings, content);
  const exchanges = statements.map(({ part, output }) => ({
    line: part.line + fenceLine,
    input: inputOf(content, part),
    output,
  }));
  const script = exchanges.map(({ input }) => input).join('\n');
  const recorded = statements.map(({ below }) =>
    below.flatMap((part) => recordedLinesOf(bindings, content, part)).filter(isFilled),
  );
  return { kind: 'example', exchanges, recorded, script, varies };
}

/** Any other code stays in the prose. */
function readBlock(bindings: Bindings, token: Token, readView: ViewReader): LessonPart | undefined {
  const { language, switches } = readInfo(token.info);
  if (token.type === 'fence' && isProgramFence(token.info)) return { kind: 'program', source: token.content };
  if (recogniseBlock(bindings, token)?.isScript) {
    const example = readExample(bindings, token.content, linesBefore(token), switches.includes('varies'));
    const view = VIEW_SETTING.exec(token.info)?.[1];
    return view === undefined ? example : { ...example, view: readView(view, firstLine(token)) };
  }
  if (token.type !== 'fence') return undefined;
  const fenceLine = firstLine(token);
  if (language === 'exercise') return parseExercise(bindings, token.content, fenceLine);
  if (language === 'timeline') return parseTimeline(token.content, fenceLine);
  return language === 'plot' ? parsePlot(token.content, fenceLine) : undefined;
}

function lessonOf(
  bindings: Bindings,
  title: string,
  tokens: Token[],
  viewName: string | undefined,
  readView: ViewReader,
): Lesson {
  const view = readView(viewName ?? DEFAULT_VIEW, 1) ?? DEFAULT_VIEW;
  const parts: LessonPart[] = [];
  const prose = new ProseWriter();
  const endProse = (): void => {
    const html = prose.take();
    if (html) parts.push({ kind: 'prose', html });
  };
  for (const token of tokens) {
    const block = readBlock(bindings, token, readView);
    if (block) {
      endProse();
      parts.push(block);
    } else prose.add(token);
  }
  endProse();

  const examples = parts.filter((part) => part.kind === 'example');
  return { title, view, parts, examples, script: examples.map(({ script }) => `${script}\n`).join('\n') };
}

/** Takes the first top-level heading out of the tokens, and gives its text. */
function takeTitle(tokens: Token[]): string | undefined {
  const place = tokens.findIndex(({ tag, level }) => tag === 'h1' && level === 0);
  const [, heading] = place < 0 ? [] : tokens.splice(place, 3);
  return heading && plainText(heading);
}

/** Throws a SyntaxError that names the line. */
export function parseLesson(bindings: Bindings, source: string): Lesson {
  const { settings, body } = splitFrontMatter(source);
  const tokens = parseMarkdown(bindings, body);
  const title = takeTitle(tokens) || refuse(1, 'a lesson begins with "# Its title"');
  return lessonOf(bindings, title, tokens, settings.get('view'), requireView);
}

/** The same for anyone's article, which need not have a title. */
export function parseArticle(bindings: Bindings, source: string, fallbackTitle: string): Lesson {
  const { settings, body } = splitFrontMatter(source);
  const tokens = parseMarkdown(bindings, body);
  const title = takeTitle(tokens) || settings.get('title') || fallbackTitle;
  return lessonOf(bindings, title, tokens, settings.get('view'), viewNamed);
}
