/** The live blocks of a built page, with their outputs printed for readers who have no JavaScript. */
import { asRecorded } from '#languages/all';
import type { Token } from 'markdown-it';
import type { Bindings } from '../../core/bindings.js';
import { parseExercise } from '../../core/exercise-format.js';
import { scriptAttributes } from '../../core/fence-attributes.js';
import { readInfo } from '../../core/fence-info.js';
import { languageOf } from '../../core/fences.js';
import { outlineLines, outlineScript, textOf, type Part } from '../../core/outline.js';
import { parsePlot } from '../../core/plot-block.js';
import { applyEdits, corrections } from '../../core/recording.js';
import { parseTimeline } from '../../core/timeline-block.js';
import { firstSpoken } from '../../ui/language.js';
import type { Reviewer } from '../reviewer.js';
import { codeHtml, escapeHtml } from './layout.js';
import type { Remarks } from './remarks.js';

const MOST_PRINTED_LINES = 100;

export interface PageLab {
  reviewer: Reviewer;
  bindings: Bindings;
  remarks: Remarks;
  /** The code of the page's language. */
  language: string;
}

function withPrompts(bindings: Bindings, script: string): string {
  const parts = outlineScript(bindings, script);
  // Raw RESP has no form with prompts and outputs.
  if (parts.some(({ prompt, kind }) => prompt || kind === 'resp' || kind === 'unread')) return script;
  const isInput = ({ kind }: Part): boolean => kind !== 'blank' && kind !== 'output' && kind !== 'foreign';
  return parts.map((part) => (isInput(part) ? '> ' : '') + textOf(script, part)).join('\n');
}

function abridged(output: string[]): string[] {
  const omitted = output.length - MOST_PRINTED_LINES;
  return omitted < 2 ? output : [...output.slice(0, MOST_PRINTED_LINES), `… (+${omitted})`];
}

/** Runs a block, and gives it as a transcript whose outputs are true, but for those of commands that are left out. */
function trueTranscript(
  script: string,
  fenceLine: number,
  { reviewer, bindings, remarks }: PageLab,
): { transcript: string; leftOut: string[] } {
  const block = { text: withPrompts(bindings, script), linesBefore: 0, margin: '', fence: '' };
  const { wrong, faults, strays, warnings, waits, leftOut } = reviewer.review(block);
  for (const { line, text } of faults) remarks.fault(fenceLine + line, text);
  for (const { line, text } of [...strays, ...warnings, ...waits]) remarks.warn(fenceLine + line, text);
  for (const { entry, recorded, obstacle } of wrong) {
    if (obstacle || recorded.length === 0) continue;
    remarks.warn(fenceLine + entry.line, 'the recorded output is wrong, and the page has the true one');
  }
  const transcript = applyEdits(
    block.text,
    wrong.flatMap(({ entry, truth, obstacle }) =>
      obstacle === 'doubt' || obstacle === 'id' ? [] : corrections(entry, abridged(truth), block),
    ),
  );
  return { transcript, leftOut };
}

function transcriptHtml(bindings: Bindings, transcript: string): string {
  return outlineLines(bindings, transcript.trimEnd())
    .map(({ text: line, kind, start }) => {
      if (kind === 'output') return line && `<samp>${codeHtml(line.trimEnd())}</samp>`;
      const prompt = start > 0 ? `<span class="prompt">${codeHtml(line.slice(0, start))}</span>` : '';
      return prompt + codeHtml(line.slice(start));
    })
    .join('\n');
}

function attributesOf(token: Token): string {
  return Object.entries(scriptAttributes(readInfo(token.info).switches))
    .map(([name, value]) => (value === true ? name : `${name}="${value}"`))
    .join(' ');
}

/** It stands outside the `<pre>`, which is all that the widget reads. */
function recordedNote(leftOut: readonly string[], language: string): string {
  if (leftOut.length === 0) return '';
  const label = asRecorded[firstSpoken([language])] ?? asRecorded.en;
  return `<p class="recorded">${escapeHtml(label)} <code>${codeHtml(leftOut.join(', '))}</code></p>`;
}

export function exampleHtml(token: Token, fenceLine: number, lab: PageLab): string {
  const { transcript, leftOut } = trueTranscript(token.content, fenceLine, lab);
  const code = `<pre><code>${transcriptHtml(lab.bindings, transcript)}</code></pre>`;
  return `<kvlab-example ${attributesOf(token)}>${code}${recordedNote(leftOut, lab.language)}</kvlab-example>\n`;
}

/** A lesson's own block. One that cannot be read is a fault, and gives nothing. */
function parsedHtml(fenceLine: number, { remarks }: PageLab, html: () => string): string {
  try {
    return html();
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    const [, line = fenceLine, cause = error.message] = /^line (\d+): (.*)/s.exec(error.message) ?? [];
    remarks.fault(Number(line), cause);
    return '';
  }
}

/** Without JavaScript only the starting point shows, not the solution. */
export const exerciseHtml = ({ content }: Token, fenceLine: number, lab: PageLab): string =>
  parsedHtml(fenceLine, lab, () => {
    const { start } = parseExercise(lab.bindings, content, fenceLine);
    const shown = start.trim() && `<pre><code>${codeHtml(start.trim())}</code></pre>`;
    return `<kvlab-example>${shown}<pre hidden>${codeHtml(content)}</pre></kvlab-example>\n`;
  });

export const programHtml = ({ content }: Token): string =>
  `<kvlab-example><pre><code>${codeHtml(content.trimEnd())}</code></pre></kvlab-example>\n`;

/** A timeline or a plot. Its settings mean nothing to a reader, so without JavaScript nothing shows. */
export const figureHtml = (token: Token, fenceLine: number, lab: PageLab): string =>
  parsedHtml(fenceLine, lab, () => {
    (languageOf(token) === 'plot' ? parsePlot : parseTimeline)(token.content, fenceLine);
    return `<kvlab-example session="page"><pre hidden>${codeHtml(token.content)}</pre></kvlab-example>\n`;
  });
