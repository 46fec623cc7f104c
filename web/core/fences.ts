/** Finds the blocks of code in anybody's Markdown. The engine tells which of them are scripts. */
import MarkdownIt, { type Token } from 'markdown-it';
import type { Bindings } from './bindings.js';
import { readInfo } from './fence-info.js';
import { splitFrontMatter } from './front-matter.js';
import { dialects, type DialectEnv } from './markdown-dialects.js';
import { isProgramFence } from './program/source.js';
import { recogniseScript, type Recognition } from './script-text.js';

/** A script, and where it stands in its file. */
export interface ScriptBlock {
  text: string;
  /** How many of the file's lines come before it. */
  linesBefore: number;
  /** What a new line of it must begin with, to stay inside its lists and quotations. */
  margin: string;
  /** The backticks or tildes that opened it; null if it stands in Markdown without them; '' if it is on its own. */
  fence: string | null;
}

export interface FoundBlock extends ScriptBlock {
  switches: string[];
  /** Not so in HTML, where the file's lines have tags and entities that the script's lack. */
  isRewritable: boolean;
}

/** A block of code that is not run. */
export interface PassedOver extends Omit<Recognition, 'isScript'> {
  line: number;
}

/** The blocks that lessons add to Markdown. */
const LESSON_LANGUAGES = ['exercise', 'timeline', 'plot'];
const MOST_LISTED_LINES = 20;

/** The line on which a block begins, from 1. */
export const firstLine = ({ map }: Token): number => (map?.[0] ?? 0) + 1;

/** How many of the file's lines come before a block's code. */
export const linesBefore = (token: Token): number => firstLine(token) - (token.markup ? 0 : 1);

export const isCode = ({ type }: Token): boolean => type === 'fence' || type === 'code_block';

/** '' for a token that is not code, or has no language. */
export const languageOf = (token: Token): string => (isCode(token) ? readInfo(token.info).language : '');

/** Undefined for a token that is not code, is a lesson's own kind of block, or is marked static. */
export const recogniseBlock = (bindings: Bindings, token: Token): Recognition | undefined =>
  isCode(token) &&
  !LESSON_LANGUAGES.includes(languageOf(token)) &&
  !isProgramFence(token.info) &&
  !readInfo(token.info).switches.includes('static')
    ? recogniseScript(bindings, token.content, token.info)
    : undefined;

/** HTML in the source is text to it. */
export const createMarkdown = (): InstanceType<typeof MarkdownIt> =>
  new MarkdownIt({ html: false }).use(dialects);

const markdown = createMarkdown();

/** `body` has no front matter. `leftOut` is filled with the shortcodes that cannot be shown. */
export function parseMarkdown(bindings: Bindings, body: string, leftOut?: DialectEnv['leftOut']): Token[] {
  const isScript = (text: string): boolean => recogniseScript(bindings, text).isScript;
  return markdown.parse(body, { isScript, leftOut });
}

/** The rows of tables that have a transcript in a cell, where no block can stand. */
export function transcriptsInTables(bindings: Bindings, tokens: readonly Token[]): PassedOver[] {
  const lines = new Set<number>();
  let line = 0;
  tokens.forEach((token, index) => {
    if (token.type === 'tr_open') line = firstLine(token);
    if (tokens[index - 1]?.type !== 'td_open') return;
    const text = markdown.utils.unescapeAll(token.content.replace(/<br ?\/?>/gi, '\n'));
    if (/^[^\n>]*>.*\n/.test(text) && recogniseScript(bindings, text).isScript) lines.add(line);
  });
  return Array.from(lines, (line) => ({ line, reason: 'it is in a table', resemblesScript: false }));
}

function marginOf(token: Token, lines: readonly string[]): string {
  const opening = lines[firstLine(token) - 1] ?? '';
  const [code = ''] = token.content.split('\n', 1);
  const start = token.markup
    ? opening.slice(0, opening.indexOf(token.markup))
    : opening.slice(0, opening.length - (opening.endsWith(code) ? code : code.trimStart()).length);
  // A list's marker stands on its first line only, and a quotation's mark takes one space with it.
  return start.replace(/[^>\s]/g, ' ').replace(/>$/, '> ');
}

/** Finds the blocks in a whole Markdown file, as it was saved. */
export function findBlocks(
  bindings: Bindings,
  source: string,
): { blocks: FoundBlock[]; passedOver: PassedOver[] } {
  const { body } = splitFrontMatter(source);
  const lines = body.split('\n');
  const tokens = parseMarkdown(bindings, body);
  const blocks: FoundBlock[] = [];
  const passedOver = transcriptsInTables(bindings, tokens);
  for (const token of tokens) {
    const found = recogniseBlock(bindings, token);
    if (found?.isScript) {
      blocks.push({
        text: token.content,
        linesBefore: linesBefore(token),
        margin: marginOf(token, lines),
        fence: token.markup || null,
        switches: readInfo(token.info).switches,
        isRewritable: !token.meta?.isHtml,
      });
    } else if (found) {
      passedOver.push({
        line: firstLine(token),
        reason: found.reason,
        resemblesScript: found.resemblesScript,
      });
    }
  }
  return { blocks, passedOver };
}

/** One for each block that resembles a script, and one for all the others that have the same reason. */
export function passedOverRemarks(passedOver: readonly PassedOver[]): { line: number; text: string }[] {
  const groups = new Map<string | PassedOver, PassedOver[]>();
  for (const block of passedOver) {
    const key = block.resemblesScript ? block : block.reason;
    if (groups.has(key)) groups.get(key)?.push(block);
    else groups.set(key, [block]);
  }
  return Array.from(groups.values(), ([first, ...others]) => {
    const lines = others.slice(0, MOST_LISTED_LINES).map(({ line }) => line);
    const more = others.length > lines.length ? ` and ${others.length - lines.length} more` : '';
    const likewise = lines.length > 0 ? ` (likewise at ${lines.join(', ')}${more})` : '';
    return { line: first?.line ?? 0, text: `this block is passed over: ${first?.reason}${likewise}` };
  });
}
