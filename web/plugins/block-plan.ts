/** What a plugin makes of one block of code. The same for every Markdown parser. */
import type { Bindings } from '../core/bindings.js';
import { parseExercise } from '../core/exercise-format.js';
import { scriptAttributes } from '../core/fence-attributes.js';
import { readInfo } from '../core/fence-info.js';
import { parsePlot } from '../core/plot-block.js';
import { isProgramFence } from '../core/program/source.js';
import { recogniseScript } from '../core/script-text.js';
import { parseTimeline } from '../core/timeline-block.js';

export interface CodeBlock {
  text: string;
  /** What follows its fence's backticks. */
  info: string;
}

export interface BlockPlan {
  /** Of the `<kvlab-example>` to put around it; true for one that takes no value. Absent if it stays as it is. */
  attributes?: Record<string, string | true>;
  /**
   * What to show as plain code until the widget has loaded, if not the block as it is. Highlighters warn of a
   * language that they do not know, or fail.
   */
  shown?: string;
  /** Why it stays as it is, if its author may have meant it to be live. */
  warning?: string;
}

/** The widget reads this in place of the code inside it. */
const withSource = (text: string): Record<string, string> => ({
  'data-encoded-source': encodeURIComponent(text),
});

function planLessonBlock(bindings: Bindings, text: string, language: string): BlockPlan | undefined {
  // Without JavaScript only the starting point shows, not the solution.
  if (language === 'exercise')
    return { attributes: withSource(text), shown: parseExercise(bindings, text).start };
  if (language === 'plot') parsePlot(text);
  else if (language === 'timeline') parseTimeline(text);
  else return undefined;
  return { attributes: { session: 'page', ...withSource(text) }, shown: text.trimEnd() };
}

function planScript(bindings: Bindings, { text, info }: CodeBlock): BlockPlan {
  const { isScript, resemblesScript, reason } = recogniseScript(bindings, text, info);
  if (!isScript) return resemblesScript ? { warning: `this block is passed over: ${reason}` } : {};
  const { language, switches } = readInfo(info);
  // Expressive Code turns tabs into spaces, inside a value too.
  const attributes = { ...scriptAttributes(switches), ...(text.includes('\t') && withSource(text)) };
  return /^(?:redis|valkey)/.test(language) ? { attributes, shown: text.replace(/\n$/, '') } : { attributes };
}

export function planBlock(bindings: Bindings, block: CodeBlock): BlockPlan {
  const { language, switches } = readInfo(block.info);
  if (switches.includes('static')) return {};
  if (isProgramFence(block.info)) return { attributes: withSource(block.text) };
  try {
    return planLessonBlock(bindings, block.text, language) ?? planScript(bindings, block);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // A site may have blocks of its own by these names, so this does not fail its build.
    return {
      warning: `this ${language} is passed over: ${error.message.replace(/^line (\d+)/, 'at its line $1')}`,
    };
  }
}
