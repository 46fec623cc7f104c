/** Holds a transcript's recorded outputs against the true ones, and works out the least that mends them. */
import { commentIndex, splitWords } from './assist/words.js';
import type { ScriptBlock } from './fences.js';
import { toBytes } from './text.js';
import { lineRole, lineRoles, splitLines } from './transcript.js';

export interface NumberedLine {
  /** In the block, from 1. */
  line: number;
  text: string;
}

/** A prompted line or a directive of a transcript, with all that stands between it and the next. */
export interface Entry {
  line: number;
  /** That of its last heredoc's end, if it has one. */
  lastLine: number;
  /** The first line, without its prompt. */
  input: string;
  indent: string;
  /** Without the indent. Comments and blank lines are among them. */
  below: NumberedLine[];
}

/** Puts `lines` in the place of `count` lines, from `line` on. */
export interface LineEdit {
  line: number;
  count: number;
  lines: string[];
}

/** None if the script has no prompts. */
export function entriesOf(script: string): Entry[] {
  const lines = splitLines(script.replace(/^\uFEFF/, ''));
  const roles = lineRoles(lines);
  if (!roles.at(-1)?.next.transcript) return [];
  const entries: Entry[] = [];
  roles.forEach(({ kind, start }, index) => {
    const [line, text, last] = [index + 1, lines[index] ?? '', entries.at(-1)];
    if (kind === 'input') {
      const indent = text.slice(0, text.length - text.trimStart().length);
      entries.push({ line, lastLine: line, input: text.slice(start).trim(), indent, below: [] });
    } else if (last && kind === 'heredoc') {
      last.lastLine = line;
    } else {
      last?.below.push({ line, text: text.slice(Math.min(last.indent.length, text.search(/\S|$/))) });
    }
  });
  return entries;
}

const hexEscape = (text: string): string =>
  Array.from(toBytes(text), (byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');

/** Escapes the one character that would make a line of output a command, or the end of its block. */
function defused(line: string, fence: string): string {
  const { kind, start } = lineRole(line, { heredocs: [], transcript: true });
  if (kind === 'input') return line.replace(start > 0 ? '>' : ':', hexEscape);
  const closes = fence !== '' && line.trim().startsWith(fence) && new Set(line.trim()).size === 1;
  return closes ? line.replace(/\S/, hexEscape) : line;
}

/** An output as it is written down. */
export function recordedForm(output: string, fence: string): string[] {
  const lines = splitLines(output.trimEnd()).map((line) => defused(line.trimEnd(), fence));
  const first = lines.findIndex(Boolean);
  return first < 0 ? [] : lines.slice(first);
}

/** With the space before it; '' if the line has none. */
function trailingComment(text: string): string {
  if (!text.includes('#')) return '';
  const words = splitWords(text);
  const index = commentIndex(words);
  return index > 0 ? text.slice(words[index - 1]?.end) : '';
}

/** Text from a page has no-break spaces where it seems to have plain ones. Inside quotes they are data. */
const withPlainSpaces = (text: string): string => text.replace(/^[^"]+/, (bare) => bare.replace(/\s/g, ' '));

/** Whether a recorded line is the true one, as kvlab or redis-cli prints it, perhaps with a comment. */
function says(recorded: string, truth: string): boolean {
  const text = withPlainSpaces(recorded);
  return [truth, truth.replace(/[^\0-\x7f]+/gu, hexEscape)]
    .map(withPlainSpaces)
    .some((form) => text.startsWith(form) && /^(\s+#(\s.*)?|\s*)$/s.test(text.slice(form.length)));
}

/** A blank line, a comment, or the elapsed time that redis-cli adds to a slow reply. */
const isAside = (text: string): boolean => /^\s*(#|$|\(\d+\.\d\ds\)\s*$)/.test(text);

/** The lines that stand for the output. INFO's has blank lines, and headings that look like comments. */
export function recordedLines({ below }: Pick<Entry, 'below'>, truth: readonly string[]): NumberedLine[] {
  const lookalikes = new Set(truth.filter(isAside));
  const own = below.filter(({ text }) => !isAside(text) || lookalikes.has(text.trimEnd()));
  const isFilled = ({ text }: NumberedLine): boolean => text.trim() !== '';
  return own.slice(own.findIndex(isFilled), own.findLastIndex(isFilled) + 1);
}

export function isTrue(recorded: readonly NumberedLine[], truth: readonly string[]): boolean {
  const [written, expected] = [recorded.filter(({ text }) => text.trim()), truth.filter(Boolean)];
  return (
    written.length === expected.length && written.every(({ text }, at) => says(text, expected[at] ?? ''))
  );
}

/** Whether what is written under a command is this output, or else is no more than comments. */
export function isRecordOf(written: string, output: string): boolean {
  const truth = recordedForm(output, '');
  const recorded = recordedLines({ below: splitLines(written).map((text, line) => ({ line, text })) }, truth);
  return recorded.length === 0 || isTrue(recorded, truth);
}

/** Lines that are right, comments and blank lines all stay. The edits' lines count from the start of the file. */
export function corrections(entry: Entry, truth: readonly string[], block: ScriptBlock): LineEdit[] {
  const recorded = recordedLines(entry, truth);
  const placed = (text: string): string => (block.margin + entry.indent + text).trimEnd();
  const edits = recorded.flatMap(({ line, text }, index): LineEdit[] => {
    const wanted = truth[index];
    if (wanted !== undefined && says(text, wanted)) return [];
    const comment = trailingComment(text);
    const kept = wanted ? [wanted + comment] : wanted === '' ? [''] : comment ? [comment.trimStart()] : [];
    return [{ line, count: 1, lines: kept.map(placed) }];
  });
  const missing = truth.slice(recorded.length).map(placed);
  const end = recorded.at(-1)?.line ?? entry.lastLine;
  if (missing.length > 0) edits.push({ line: end + 1, count: 0, lines: missing });
  return edits.map((edit) => ({ ...edit, line: edit.line + block.linesBefore }));
}

/** Edits come in the order of their lines. A new line ends as the one that it replaces or follows. */
export function applyEdits(source: string, edits: readonly LineEdit[]): string {
  const endings = source.match(/\r\n|\r|\n/g) ?? [];
  const endingOf = (index: number): string => endings[index] ?? endings.at(-1) ?? '\n';
  const lines = splitLines(source).map((text, index) => [{ text, ending: endingOf(index) }]);
  for (const { line, count, lines: texts } of edits) {
    const index = count > 0 ? line - 1 : line - 2;
    const added = texts.map((text) => ({ text, ending: endingOf(index) }));
    lines[index] = count > 0 ? added : (lines[index] ?? []).concat(added);
  }
  // What follows the last line ending counts as a line, even if it is empty, and has no ending itself.
  return lines
    .flat()
    .map(({ text, ending }, index, all) => (index < all.length - 1 ? text + ending : text))
    .join('');
}
