/** One Markdown file as a page. HTML in it stays text. */
import { name as languageNames } from '#languages/all';
import type { Token } from 'markdown-it';
import { parse } from 'node:path';
import type { Bindings } from '../../core/bindings.js';
import {
  createMarkdown,
  firstLine,
  isCode,
  languageOf,
  linesBefore,
  parseMarkdown,
  passedOverRemarks,
  recogniseBlock,
  transcriptsInTables,
} from '../../core/fences.js';
import { readInfo } from '../../core/fence-info.js';
import { splitFrontMatter } from '../../core/front-matter.js';
import { recogniseScript } from '../../core/script-text.js';
import { isProgramFence } from '../../core/program/source.js';
import type { Reviewer } from '../reviewer.js';
import { exampleHtml, exerciseHtml, figureHtml, programHtml, type PageLab } from './examples.js';
import { codeHtml, escapeHtml, type Page } from './layout.js';
import { isExternal, type References } from './references.js';
import type { Remarks } from './remarks.js';

export interface Article {
  text: string;
  /** Where the article's page goes, relative to the site's root. */
  path: string;
  /** A fresh one. */
  reviewer: Reviewer;
  bindings: Bindings;
  references: References;
  remarks: Remarks;
}

const markdown = createMarkdown();

function plainText({ type, children, content }: Token): string {
  if (type === 'softbreak' || type === 'hardbreak') return ' ';
  return children?.map(plainText).join('') ?? content;
}

/** The renderer passes such a token through, so `html` must be the program's own. */
function replaceWithHtml(token: Token, html: string): void {
  Object.assign(token, { type: 'html_inline', content: html, children: null });
}

/** The tokens inside paragraphs, headings and cells, each with its line. */
function* inlineTokens(blocks: readonly Token[]): Generator<[Token, number]> {
  let line = 1;
  for (const block of blocks) {
    if (block.map) line = firstLine(block);
    for (const token of block.children ?? []) {
      if (token.type === 'softbreak' || token.type === 'hardbreak') line += 1;
      yield [token, line];
    }
  }
}

function placeImage(token: Token, line: number, inLink: boolean, { references, remarks }: Article): void {
  const address = String(token.attrGet('src'));
  if (/^data:/i.test(address)) return;
  const label = escapeHtml(plainText(token) || address);
  if (isExternal(address)) {
    remarks.warn(line, `the image ${address} is a link in the page, which loads nothing from other sites`);
    return replaceWithHtml(token, inLink ? label : `<a href="${escapeHtml(address)}">${label}</a>`);
  }
  const copy = references.image(address, line);
  if (copy === undefined) replaceWithHtml(token, label);
  else token.attrSet('src', copy);
}

function placeReferences(blocks: readonly Token[], article: Article): void {
  let inLink = false;
  for (const [token, line] of inlineTokens(blocks)) {
    if (token.tag === 'a') inLink = token.type === 'link_open';
    if (token.type === 'image') placeImage(token, line, inLink, article);
    if (token.type === 'link_open')
      token.attrSet('href', article.references.link(String(token.attrGet('href')), line));
  }
}

/** With the anchors that GitHub would give them, so that links between sections work in both places. */
function nameHeadings(blocks: readonly Token[]): void {
  const uses = new Map<string, number>();
  blocks.forEach((token, index) => {
    const text = token.type === 'heading_open' ? blocks[index + 1] : undefined;
    const slug =
      text &&
      plainText(text)
        .toLowerCase()
        .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, '')
        .replaceAll(' ', '-');
    if (!slug) return;
    const earlier = uses.get(slug) ?? 0;
    uses.set(slug, earlier + 1);
    token.attrSet('id', earlier === 0 ? slug : `${slug}-${earlier}`);
  });
}

const LESSON_BLOCKS = new Map([
  ['exercise', exerciseHtml],
  ['timeline', figureHtml],
  ['plot', figureHtml],
]);

/** Returns how many are live. */
function placeBlocks(blocks: readonly Token[], article: PageLab): number {
  let live = 0;
  const passedOver = transcriptsInTables(article.bindings, blocks);
  for (const token of blocks) {
    const found = recogniseBlock(article.bindings, token);
    const isStatic = isCode(token) && readInfo(token.info).switches.includes('static');
    const ownHtml =
      isCode(token) && isProgramFence(token.info) ? programHtml : LESSON_BLOCKS.get(languageOf(token));
    const liveHtml = found?.isScript ? exampleHtml : !isStatic && ownHtml;
    if (liveHtml) {
      replaceWithHtml(token, liveHtml(token, linesBefore(token), article));
      live += 1;
    } else if (isCode(token)) {
      if (found) passedOver.push({ ...found, line: firstLine(token) });
      // What may scroll must be within reach of the keyboard.
      replaceWithHtml(token, `<pre tabindex="0"><code>${codeHtml(token.content)}</code></pre>\n`);
    } else if (token.type === 'table_open') {
      token.attrSet('tabindex', '0');
    } else if (token.attrGet('style')) {
      // A cell's alignment. The page's policy forbids inline style.
      token.attrs = [['class', String(token.attrGet('style')).replace('text-align:', 'align-')]];
    }
  }
  for (const { line, text } of passedOverRemarks(passedOver)) article.remarks.warn(line, text);
  return live;
}

function warnOfHtml(body: string, { bindings, remarks }: Article): void {
  const isScript = (text: string): boolean => recogniseScript(bindings, text).isScript;
  const blocks = createMarkdown().set({ html: true }).parse(body, { isScript });
  const lines = [
    ...blocks.filter(({ type }) => type === 'html_block').map(firstLine),
    ...[...inlineTokens(blocks)].filter(([{ type }]) => type === 'html_inline').map(([, line]) => line),
  ];
  for (const line of new Set(lines)) remarks.warn(line, 'HTML is shown as text');
}

function pageLanguage(path: string, blocks: readonly Token[]): string {
  const named = Object.keys(languageNames).find((code) => path.toLowerCase().endsWith(`.${code}.html`));
  if (named) return named;
  const prose = [...inlineTokens(blocks)]
    .flatMap(([{ type, content }]) => (type === 'text' ? content : []))
    .join('');
  return prose.split(/[а-яё]/i).length > prose.split(/[a-z]/i).length ? 'ru' : 'en';
}

export function renderArticle(article: Article): Page {
  const { settings, body } = splitFrontMatter(article.text);
  const leftOut: { line: number; name: string }[] = [];
  const blocks = parseMarkdown(article.bindings, body, leftOut);
  const headingAt = blocks.findIndex(({ tag }) => tag === 'h1');
  const heading = headingAt < 0 ? undefined : blocks[headingAt + 1];
  const title = settings.get('title') || (heading && plainText(heading)) || parse(article.path).name;
  const language = settings.get('lang') || pageLanguage(article.path, blocks);

  warnOfHtml(body, article);
  for (const { line, name } of leftOut)
    article.remarks.warn(line, `${name} is left out: only the generator that it was written for can show it`);
  nameHeadings(blocks);
  placeReferences(blocks, article);
  const examples = placeBlocks(blocks, { ...article, language });
  const html = markdown.renderer.render(blocks, markdown.options, {});
  return {
    path: article.path,
    title,
    language,
    description: settings.get('description') ?? '',
    body: heading ? html : `<h1>${escapeHtml(title)}</h1>\n${html}`,
    examples,
  };
}
