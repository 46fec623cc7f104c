import { html, type TemplateResult } from 'lit';
import { toWord } from '../core/text.js';

const MAX_SHOWN = 200;

/** A key or an argument as it would be typed, cut short if it is long. */
export function shownWord(word: string): string {
  if (word.length <= MAX_SHOWN) return toWord(word);
  // Half a surrogate pair would be shown as bytes that are not there.
  return `${toWord(word.slice(0, MAX_SHOWN).replace(/[\ud800-\udbff]$/, ''))}…`;
}

/** <bdi> keeps a right-to-left name from reordering the words around it. */
export const keyName = (name: string): TemplateResult =>
  html`<bdi class="key-name" title=${shownWord(name)}>${shownWord(name)}</bdi>`;
