/** Finds the scripts in anybody's Markdown. */
import MarkdownIt, { type Token } from 'markdown-it';

/** A script, and where it stands in its file. */
export interface ScriptBlock {
  text: string;
  /** How many of the file's lines come before it. */
  linesBefore: number;
  /** What a new line of it must begin with, to stay inside its lists and quotations. */
  margin: string;
  /** The backticks or tildes that opened it; '' if it is a whole file. */
  fence: string;
}

/** Of a block, from 1. */
export const firstLine = ({ map }: Token): number => (map?.[0] ?? 0) + 1;

/** The words of a fence's info string, the language first: 'Redis{2} title' has 'redis', '2' and 'title'. */
export const infoWords = ({ info }: Token): string[] => info.toLowerCase().match(/[^\s{},:]+/g) ?? [];

/** A `redis` block, unless the word `static` makes it mere code, as for a command's syntax. */
export function holdsScript(token: Token): boolean {
  if (token.type !== 'fence') return false;
  const [language, ...others] = infoWords(token);
  return language === 'redis' && !others.includes('static');
}

export function scriptBlock({ content, map, markup }: Token, sourceLines: readonly string[]): ScriptBlock {
  const [fenceIndex = 0] = map ?? [];
  const opening = (sourceLines[fenceIndex] ?? '').replace(/^\uFEFF/, '');
  // A list's marker stands on its first line only, and a quotation's mark takes one space with it.
  const margin = opening
    .slice(0, opening.indexOf(markup))
    .replace(/[^>\s]/g, ' ')
    .replace(/>$/, '> ');
  return { text: content, linesBefore: fenceIndex + 1, margin, fence: markup };
}

/** HTML in the source is text to it. */
export const createMarkdown = (): InstanceType<typeof MarkdownIt> => new MarkdownIt({ html: false });

export const markdownTokens = (source: string): Token[] =>
  createMarkdown().parse(source.replace(/^\uFEFF/, ''), {});
