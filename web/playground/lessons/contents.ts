/** The table of contents, with the reader's progress. */
import { html, nothing, type TemplateResult } from 'lit';
import words from '#words/page/lessons';
import type { Progress } from '../../ui/exercise/progress.js';
import { download } from '../../ui/download.js';
import { transferButtons } from '../work/file-buttons.js';
import { chapters, LESSON_IDS, type Chapter } from './catalog.js';
import './contents.css';
import { FREE_PLAY, numberOf, titleOf } from './course.js';

export interface ContentsActions {
  chooseFile: () => void;
  forget: () => void;
  exportAll: () => unknown;
}

export function contents(
  openId: string | null,
  progress: Progress,
  actions: ContentsActions,
): TemplateResult {
  const isSolved = (id: string): boolean => progress.workOn(id).solved;
  const solved = LESSON_IDS.filter(isSolved).length;
  const link = (id: string): TemplateResult =>
    html`<a href="?lesson=${id}" aria-current=${id === openId ? 'page' : nothing}>
      <span class="number" aria-hidden="true">${numberOf(id)}</span>
      ${titleOf(id)}
      ${isSolved(id) ? html`<span class="solved" role="img" aria-label=${words().solved}>✓</span>` : nothing}
    </a>`;
  const chapter = ({ title, ids }: Chapter): TemplateResult => html`
    <div class="chapter">
      <h3>${title}</h3>
      <span>${words().chapterTally({ solved: ids.filter(isSolved).length, all: ids.length })}</span>
    </div>
    <ol start=${numberOf(ids[0] ?? '')}>
      ${ids.map((id) => html`<li>${link(id)}</li>`)}
    </ol>
  `;
  return html`
    <nav aria-labelledby="contents-title">
      <div class="contents-head">
        <h2 id="contents-title">${words().contents}</h2>
        <label class="tally">
          ${words().tally({ solved, all: LESSON_IDS.length })}
          <progress max=${LESSON_IDS.length} value=${solved}></progress>
        </label>
      </div>
      <p class="about">${words().about} <a href="?lesson=${FREE_PLAY}">${words().freePlay}</a></p>
      ${chapters().map(chapter)}
      <div class="extras">
        <button @click=${actions.chooseFile}>${words().openFile}</button>
        <p class="muted">${words().fileHint}</p>
        ${transferButtons(actions.exportAll)}
        <p class="muted">${words().kept}</p>
        <button @click=${() => confirm(words().confirmForget) && actions.forget()}>${words().forget}</button>
      </div>
    </nav>
  `;
}

export function troubleNotice({ trouble, unreadable }: Progress, overwrite: () => void): unknown {
  if (!trouble) return nothing;
  return html`<div class="warning">
    <p role="alert">${words().trouble[trouble]}</p>
    ${
      unreadable === null
        ? nothing
        : html`<button @click=${() => download(unreadable, 'kvlab-progress.json')}>
              ${words().download}
            </button>
            <button @click=${overwrite}>${words().overwrite}</button>`
    }
  </div>`;
}
