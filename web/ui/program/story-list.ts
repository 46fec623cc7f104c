import { html, nothing, type TemplateResult } from 'lit';
import words from '#words/ui/program';
import type { Story } from '../../core/program/story.js';
import { inert } from '../console-text.js';
import { formatCount } from '../language.js';
import './story-list.css';
import { rowOf } from './story-rows.js';

const MOST_ROWS = 80;
const TONES = 4;
const MOST_SOURCE = 120;

/** A story's last steps from top to bottom, each client's in a column of its own, with the lines of `source`. */
export function storyList({ entries }: Story, source: string): TemplateResult {
  const rows = entries.slice(-MOST_ROWS).map(rowOf);
  const clients = [...new Set(rows.map(({ who }) => who))];
  const lines = source.split(/\r\n?|\n/);
  const omitted = entries.length - rows.length;
  const items = rows.map(({ ms, who, line, action, reply, isEvent }) => {
    const lane = clients.indexOf(who) % TONES;
    const code = line === null || isEvent ? '' : inert(lines[line - 1]?.trim().slice(0, MOST_SOURCE) ?? '');
    return html`<li class="story-step lane-${lane} ${isEvent ? 'event' : ''}">
      <span class="when">${words().ms({ ms })}</span>
      <div>
        <b>${inert(who)}</b> <code>${action}</code>${reply ? html` <samp>→ ${reply}</samp>` : nothing}
        ${code ? html`<small><span>${words().line({ line: line! })}</span> <code>${code}</code></small>` : nothing}
      </div>
    </li>`;
  });
  return html`${omitted > 0 ? html`<p class="muted">${words().omitted({ count: formatCount(omitted) })}</p>` : nothing}
    <ol class="story-list">
      ${items}
    </ol>`;
}
