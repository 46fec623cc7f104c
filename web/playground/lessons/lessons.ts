import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import type { Exercise } from '../../core/exercise-format.js';
import type { Lesson, LessonPart } from '../../core/lesson.js';
import { View } from '../../ui/view.js';
import type { Session } from '../../worker/session.js';
import type { Editor } from '../editor/editor.js';
import { launch } from '../experiments/launch.js';
import { takeChosenFile } from '../work/file-buttons.js';
import { fetchLesson, findLesson, LESSON_IDS, outlineOf } from './catalog.js';
import {
  chooserOptions,
  contents,
  FREE_PLAY,
  LESSON_PARAMETER,
  placeOf,
  titleOf,
  troubleNotice,
} from './course.js';
import { ExampleRunner } from './example-runner.js';
import { exampleBlock } from './example.js';
import { fileOfEntry, prepareEntry, pushFileEntry, readLesson, type LessonFile } from './lesson-file.js';
import './lessons.css';
import './prose.css';
import { Progress, type Work } from './progress.js';
import { words } from './words.js';

const ENTRIES = [...LESSON_IDS, FREE_PLAY];
const FIRST_ENTRY = ENTRIES[0] ?? FREE_PLAY;
const CONTENTS_ICON = 'M2 3.5h1M6 3.5h8M2 8h1M6 8h8M2 12.5h1M6 12.5h8';

const idIn = (address: string): string | null => new URL(address).searchParams.get(LESSON_PARAMETER);

function firstShown(progress: Progress): string {
  const wanted = idIn(location.href) ?? progress.last ?? FIRST_ENTRY;
  return ENTRIES.includes(wanted) ? wanted : FIRST_ENTRY;
}

/** To be called while the engine loads, and awaited before the pane connects. It does not wait for a lesson's text. */
export function prepareLessons(): Promise<void> {
  void fetchLesson(firstShown(new Progress(() => localStorage)));
  return prepareEntry();
}

/**
 * The course and the open lesson, which decides what the editor holds and whether the clock runs.
 * By the event `reveal` it asks for a pane, named in the detail, to be brought into view.
 */
@customElement('kv-lessons')
export class Lessons extends View {
  @property({ attribute: false }) session!: Session;
  @property({ attribute: false }) editor!: Editor;
  /** A lesson's id, or the name of an opened file. */
  @state() private openId = FREE_PLAY;
  @state() private file: LessonFile | null = null;
  @state() private showsContents = false;
  @state() private notice: (() => string) | null = null;
  /** The lesson whose text could not be fetched. */
  @state() private missingId: string | null = null;
  readonly #progress = new Progress(() => localStorage);
  #runner!: ExampleRunner;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#runner = new ExampleRunner(this.session, () => this.requestUpdate());
    this.whileConnected(this.#runner.follow());
    const listening = new AbortController();
    this.whileConnected(() => listening.abort());
    addEventListener('storage', () => this.#changeProgress(() => this.#progress.refresh()), listening);
    addEventListener('popstate', () => void this.#followAddress(), listening);
    this.addEventListener('click', (event) => this.#followLink(event), listening);

    const file = fileOfEntry();
    if (file && 'lesson' in file) return this.#show(file.name, file);
    const asked = idIn(location.href);
    this.#show(firstShown(this.#progress));
    if (file) this.notice = file.refusal;
    else if (asked !== null && asked !== this.openId) this.notice = () => words().unknown(asked);
  }

  /** Shows anybody's Markdown as a lesson, or says why it cannot. */
  async openFile(file: File): Promise<void> {
    const result = await readLesson(file);
    this.dispatchEvent(new CustomEvent('reveal', { detail: 'lessons' }));
    if ('refusal' in result) {
      this.notice = result.refusal;
      return;
    }
    if (result.draft !== this.file?.draft) this.#open(result.name, result);
    this.notice = null;
    this.showsContents = false;
    await this.#focusText();
  }

  #show(id: string, file: LessonFile | null = null): void {
    this.openId = id;
    this.file = file;
    this.notice = null;
    this.showsContents = false;
    if (!file) this.#progress.visit(id);
    const outline = file?.lesson ?? outlineOf(id);
    this.session.setSpeed(outline ? 0 : 1);
    this.editor.switchTo(file?.draft ?? id, outline?.script ?? '');
    void this.#fetchText(id);
  }

  async #fetchText(id: string): Promise<void> {
    const fetched = await fetchLesson(id);
    if (id !== this.openId) return;
    this.missingId = fetched ? null : id;
    this.requestUpdate();
  }

  #switchTo(id: string, file: LessonFile | null = null): void {
    this.#show(id, file);
    this.#runner.forget();
    void this.session.reset();
  }

  /** Back leads to the lesson that was left, even if the address did not name it. */
  #open(id: string, file: LessonFile | null = null): void {
    const addressOf = (lesson: string): URL => {
      const address = new URL(location.href);
      address.searchParams.set(LESSON_PARAMETER, lesson);
      return address;
    };
    if (!this.file) history.replaceState(history.state, '', addressOf(this.openId));
    if (file) pushFileEntry(file, addressOf(FREE_PLAY));
    else if (this.file || id !== idIn(location.href)) history.pushState(null, '', addressOf(id));
    this.#switchTo(id, file);
  }

  async #followAddress(): Promise<void> {
    await prepareEntry();
    const id = idIn(location.href);
    const file = fileOfEntry();
    if (file && 'refusal' in file) this.notice = file.refusal;
    else if (file) {
      if (file.draft !== this.file?.draft) this.#switchTo(file.name, file);
    } else if (id !== null && id !== this.openId && ENTRIES.includes(id)) this.#switchTo(id);
  }

  /** A link to a lesson does not load the page anew, unless it is asked into another tab. */
  #followLink(event: MouseEvent): void {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="?"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const id = idIn(link.href) ?? '';
    if (ENTRIES.includes(id)) void this.#readOn(id);
  }

  #readOn(id: string): Promise<void> {
    if (id === this.openId) this.showsContents = false;
    else this.#open(id);
    return this.#focusText();
  }

  /** What was pressed has gone away, so the focus moves to the lesson's text. */
  async #focusText(): Promise<void> {
    await this.updateComplete;
    this.querySelector('article')?.focus();
  }

  async #toggleContents(): Promise<void> {
    this.showsContents = !this.showsContents;
    await this.updateComplete;
    this.querySelector('nav [aria-current]')?.scrollIntoView({ block: 'center' });
  }

  #changeProgress(change: () => void): void {
    change();
    this.requestUpdate();
  }

  #takeFile(event: Event): void {
    const file = takeChosenFile(event);
    if (file) void this.openFile(file);
  }

  async #tryOut(script: string): Promise<void> {
    await this.session.reset();
    this.session.run({ script, interactive: true, origin: 'lesson' });
    this.dispatchEvent(new CustomEvent('reveal', { detail: 'terminal' }));
  }

  protected override render(): TemplateResult {
    const progress = this.#progress;
    const actions = {
      chooseFile: () => this.querySelector('input')?.click(),
      forget: () => this.#changeProgress(() => progress.forget()),
    };
    return html`
      ${this.#toolbar()}
      <input type="file" accept=".md,.mdx,.markdown,text/markdown" hidden @change=${this.#takeFile} />
      ${troubleNotice(progress, () => this.#changeProgress(() => progress.overwrite()))}
      ${this.notice && this.#noticeBar(this.notice())}
      ${this.showsContents ? contents(this.openId, progress, actions) : nothing}
      ${keyed(this.file ?? this.openId, this.#article())}
    `;
  }

  #toolbar(): TemplateResult {
    const index = ENTRIES.indexOf(this.openId);
    const choose = (event: Event): void => this.#open((event.target as HTMLSelectElement).value);
    return html`
      <div class="toolbar">
        <h2 class="pane-title visually-hidden">${words().title}</h2>
        <button
          class="arrow"
          aria-label=${words().contents}
          title=${words().contents}
          aria-expanded=${this.showsContents}
          @click=${this.#toggleContents}
        >
          <svg viewBox="0 0 16 16" aria-hidden="true"><path d=${CONTENTS_ICON} /></svg>
        </button>
        <select aria-label=${words().chooser} @change=${choose}>
          ${chooserOptions(this.openId, this.#progress)}
          ${this.file ? html`<option disabled selected>${this.openId}</option>` : nothing}
        </select>
        ${this.#arrow('‹', words().previous, ENTRIES[index - 1])}
        ${this.#arrow('›', words().next, this.file ? undefined : ENTRIES[index + 1])}
      </div>
    `;
  }

  #arrow(sign: string, label: string, id: string | undefined): TemplateResult {
    return html`<button
      class="arrow"
      aria-label=${label}
      title=${label}
      aria-disabled=${!id}
      @click=${() => id && this.#open(id)}
    >
      ${sign}
    </button>`;
  }

  #noticeBar(text: string): TemplateResult {
    return html`<div class="warning dismissible">
      <p role="alert">${text}</p>
      <button class="quiet" aria-label=${words().dismiss} @click=${() => (this.notice = null)}>✕</button>
    </div>`;
  }

  #article(): TemplateResult {
    const outline = this.file?.lesson ?? outlineOf(this.openId);
    return html`<article tabindex="0" aria-labelledby="lesson-title" ?hidden=${this.showsContents}>
      <p class="place">${this.file ? this.openId : placeOf(this.openId)}</p>
      <h2 id="lesson-title">${outline?.title ?? words().freePlay}</h2>
      ${outline ? this.#text() : this.#freePlay()}
    </article>`;
  }

  #text(): unknown {
    const lesson = this.file?.lesson ?? findLesson(this.openId);
    if (lesson) return [lesson.parts.map((part) => this.#part(part, lesson)), this.#ending(lesson)];
    if (this.missingId !== this.openId) return html`<p class="awaited" role="status">${words().loading}</p>`;
    // A browser remembers that a module failed, for as long as the page lives.
    return html`<p role="alert">${words().notLoaded}</p>
      <button @click=${() => location.reload()}>${words().reload}</button>`;
  }

  #ending({ script }: Lesson): TemplateResult {
    const nextId = ENTRIES[ENTRIES.indexOf(this.openId) + 1] ?? FREE_PLAY;
    return html`<div class="ending">
      <button
        class=${this.#progress.workOn(this.openId).solved ? 'primary' : ''}
        ?hidden=${this.file !== null}
        @click=${() => this.#readOn(nextId)}
      >
        ${words().onward(titleOf(nextId))}
      </button>
      <button class="quiet" title=${words().restoreHint} @click=${() => this.editor.load(script)}>
        ${words().restore}
      </button>
    </div>`;
  }

  #part(part: LessonPart, { parts, examples }: Lesson): unknown {
    switch (part.kind) {
      case 'prose':
        return unsafeHTML(part.html);
      case 'plot':
        return html`<kv-lesson-plot .block=${part}></kv-lesson-plot>`;
      case 'exercise':
        return this.#exercise(
          part,
          parts
            .filter(({ kind }) => kind === 'exercise')
            .reverse()
            .indexOf(part),
        );
      case 'example': {
        const runner = this.#runner;
        const index = examples.indexOf(part);
        return exampleBlock(part, {
          outcome: runner.outcomes[index],
          pending: runner.pending === index,
          run: () => void runner.run(examples, index),
        });
      }
      default:
        return html`<kv-timeline .session=${this.session} .timeline=${part}></kv-timeline>`;
    }
  }

  /** A file may differ each time that it is opened, so the work on its exercises is not stored. */
  #exercise(exercise: Exercise, fromLast: number): TemplateResult {
    const key = fromLast === 0 ? this.openId : `${this.openId}#${fromLast}`;
    const { answer, solved } = this.#progress.workOn(key);
    const record = (change: Partial<Work>): void => {
      if (!this.file) this.#changeProgress(() => this.#progress.record(key, change));
    };
    return html`<kv-exercise
      .exercise=${exercise}
      .answer=${answer}
      .solved=${solved}
      .judge=${(text: string, signal: AbortSignal) => launch('exercise', [exercise, text], signal)}
      .tryOut=${(script: string) => void this.#tryOut(script)}
      @answer-change=${({ detail }: CustomEvent<string | null>) => record({ answer: detail })}
      @solved=${() => record({ solved: true })}
    ></kv-exercise>`;
  }

  #freePlay(): TemplateResult {
    return html`
      ${words().freePlayText.map((paragraph) => html`<p>${paragraph}</p>`)}
      <dl>
        ${Object.entries(words().directives).map(
          ([sample, effect]) =>
            html`<dt><code>${sample}</code></dt>
              <dd>${effect}</dd>`,
        )}
      </dl>
      <p>${words().freePlayEnd}</p>
    `;
  }
}
