import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import words from '#words/page/lessons';
import { asksForCode, type Exercise } from '../../core/exercise-format.js';
import type { Example, Lesson, LessonPart } from '../../core/lesson.js';
import { DEFAULT_VIEW, type LessonView } from '../../core/lesson-view.js';
import { inert } from '../../ui/console-text.js';
import { onLanguageChange } from '../../ui/language.js';
import { storyScriptOf, type ProgramOutcome } from '../../ui/program/program-session.js';
import { View } from '../../ui/view.js';
import type { WorkerSession } from '../../worker/worker-session.js';
import type { Editor } from '../editor/editor.js';
import { launch } from '../launch.js';
import { showInLab } from '../programs/in-lab.js';
import { launchProgram, ownAddress } from '../programs/launch.js';
import { takeChosenFile } from '../work/file-buttons.js';
import type { Workspace } from '../work/workspace.js';
import { askForPersistence } from '../work/persistence.js';
import { answerKey, lessonIn, lessonShown } from '../work/place.js';
import { fetchLesson, findLesson, outlineOf, type Outline } from './catalog.js';
import { contents, troubleNotice } from './contents.js';
import { ENTRIES, FREE_PLAY, placeOf } from './course.js';
import type { Results } from './example-results.js';
import { ExampleRunner } from './example-runner.js';
import { exampleBlock } from './example.js';
import { freePlayNote } from './free-play.js';
import { readLesson, type LessonFile } from './lesson-file.js';
import './lessons.css';
import { lessonBar, lessonEnding } from './navigation.js';
import './prose.css';
import type { Progress } from '../../ui/exercise/progress.js';

/** The pane has a tab to itself there, which a lone bar would leave empty. */
const narrowScreen = matchMedia('(max-width: 899px)');

/** The places among the parts from a timeline to after the last example below it that names its key. */
function timelineSpan({ parts }: Lesson): [from: number, to: number] {
  const timeline = parts.find((part) => 'key' in part);
  if (!timeline) return [0, 0];
  const from = parts.indexOf(timeline);
  const last = parts.findLastIndex((part) => part.kind === 'example' && part.script.includes(timeline.key));
  return [from, Math.max(from, last + 1)];
}

/** To be called while the engine loads. */
export const prepareLessons = (progress: Progress): void => void fetchLesson(lessonShown(progress));

/**
 * The course, and the lesson of the workspace's place.
 * By the events `reveal` and `show-view` it asks for a pane or a view, named in the detail.
 */
@customElement('kv-lessons')
export class Lessons extends View {
  @property({ attribute: false }) session!: WorkerSession;
  @property({ attribute: false }) editor!: Editor;
  @property({ attribute: false }) workspace!: Workspace;
  /** A lesson's id, or the name of an opened file. */
  @state() private openId = FREE_PLAY;
  @state() private file: LessonFile | null = null;
  @state() private showsContents = false;
  @state() private notice: (() => string) | null = null;
  /** The lesson whose text could not be fetched. */
  @state() private missingId: string | null = null;
  #runner!: ExampleRunner;
  /** The view that the text asked for last. The reader may have chosen another since. */
  #view = DEFAULT_VIEW;
  /** By exercise: what this tab wrote last, and an answer from elsewhere for as long as that holds all of it. */
  readonly #written = new Map<string, { answer: string | null; inherited: string }>();

  get #progress(): Progress {
    return this.workspace.progress;
  }

  /** None in free play. */
  get #outline(): Outline | undefined {
    return this.file?.lesson ?? outlineOf(this.openId);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.whileConnected(onLanguageChange(() => void this.#fetchText(this.openId)));
    const { workspace } = this;
    this.#runner = new ExampleRunner(this.session, workspace, () => this.requestUpdate());
    this.whileConnected(this.#runner.follow(() => this.#outline?.script));
    const listening = new AbortController();
    this.whileConnected(() => listening.abort());
    addEventListener('storage', () => this.#changeProgress(() => this.#progress.refresh()), listening);
    narrowScreen.addEventListener('change', () => this.requestUpdate(), listening);
    workspace.addEventListener('place', () => this.#showPlace(), listening);
    workspace.addEventListener('change', () => this.requestUpdate(), listening);
    this.addEventListener('keydown', (event) => this.#closeContents(event), listening);
    this.addEventListener('click', (event) => this.#followLink(event), listening);
    this.#showPlace();
  }

  /** Shows anybody's Markdown as a lesson, or says why it cannot. */
  async openFile(file: File): Promise<void> {
    const result = await readLesson(file);
    this.#emit('reveal', 'lessons');
    if ('refusal' in result) {
      this.notice = result.refusal;
      return;
    }
    this.workspace.openArticle(result);
    this.notice = null;
    this.showsContents = false;
    await this.#focusText();
  }

  #showPlace(): void {
    const { lesson, file, notice } = this.workspace.place;
    this.openId = file?.name ?? lesson;
    this.file = file;
    this.notice = notice ?? null;
    this.showsContents = false;
    this.#showView(this.#outline?.view ?? DEFAULT_VIEW);
    void this.#fetchText(this.openId);
  }

  #showView(view: LessonView): void {
    this.#view = view;
    this.#emit('show-view', view);
  }

  #emit(type: 'reveal' | 'show-view', detail: string): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
  }

  async #fetchText(id: string): Promise<void> {
    const fetched = await fetchLesson(id);
    if (id !== this.openId) return;
    this.missingId = fetched ? null : id;
    this.requestUpdate();
  }

  /** A link to a lesson does not load the page anew, unless it is asked into another tab. */
  #followLink(event: MouseEvent): void {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[href^="?"]');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const id = lessonIn(link.href) ?? '';
    if (ENTRIES.includes(id)) void this.#readOn(id);
  }

  #readOn(id: string): Promise<void> {
    if (id === this.openId && !this.workspace.place.demo) this.showsContents = false;
    else this.workspace.openLesson(id);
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

  #closeContents({ key }: KeyboardEvent): void {
    if (key !== 'Escape' || !this.showsContents) return;
    this.showsContents = false;
    this.querySelector<HTMLElement>('.to-contents')?.focus();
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
    await this.workspace.ready;
    await this.workspace.startOver(1);
    this.session.run({ script, interactive: true, origin: 'lesson' });
    this.#emit('reveal', 'terminal');
  }

  #showOutcome(outcome: ProgramOutcome): void {
    if (storyScriptOf(outcome) !== undefined) this.#showView('clients');
    void showInLab(outcome, this.session, this.workspace);
  }

  protected override render(): TemplateResult {
    const progress = this.#progress;
    const actions = {
      chooseFile: () => this.querySelector('input')?.click(),
      exportAll: () => this.workspace.exportAll(),
      forget: () => this.#changeProgress(() => progress.forget()),
    };
    const { demo } = this.workspace.place;
    const openId = demo || this.file ? null : this.openId;
    const showsContents = this.showsContents || Boolean(demo && narrowScreen.matches);
    return html`
      ${lessonBar({
        openId,
        fileName: this.file?.name,
        progress,
        showsContents,
        toggleContents: () => void this.#toggleContents(),
        open: (id) => this.workspace.openLesson(id),
      })}
      <input type="file" accept=".md,.mdx,.markdown,text/markdown" hidden @change=${this.#takeFile} />
      ${troubleNotice(progress, () => this.#changeProgress(() => progress.overwrite()))}
      ${this.notice && this.#noticeBar(this.notice())}
      ${showsContents ? contents(openId, progress, actions) : nothing}
      ${demo ? nothing : keyed(answerKey(this.workspace.place), this.#article())}
    `;
  }

  #noticeBar(text: string): TemplateResult {
    return html`<div class="warning dismissible">
      <p role="alert">${text}</p>
      <button class="quiet" aria-label=${words().dismiss} @click=${() => (this.notice = null)}>✕</button>
    </div>`;
  }

  #article(): TemplateResult {
    const outline = this.#outline;
    return html`<article
      class=${outline ? '' : 'free-play'}
      tabindex="0"
      aria-labelledby="lesson-title"
      ?hidden=${this.showsContents}
    >
      ${
        outline
          ? html`<p class="place">${this.file ? this.openId : placeOf(this.openId)}</p>
              <h2 id="lesson-title">${outline.title}</h2>
              ${this.#text()}`
          : freePlayNote(narrowScreen.matches)
      }
    </article>`;
  }

  #text(): unknown {
    const lesson = this.file?.lesson ?? findLesson(this.openId);
    if (lesson) {
      const { results } = this.#runner.results(lesson);
      const parts = lesson.parts.map((part) => this.#part(part, lesson, results));
      const [from, to] = timelineSpan(lesson);
      const section =
        from < to ? html`<div class="timeline-section">${parts.slice(from, to)}</div>` : nothing;
      return [parts.slice(0, from), section, parts.slice(to), this.#ending(lesson)];
    }
    if (this.missingId !== this.openId) return html`<p class="awaited" role="status">${words().loading}</p>`;
    // A browser remembers that a module failed, for as long as the page lives.
    return html`<p role="alert">${words().notLoaded}</p>
      <button @click=${() => location.reload()}>${words().reload}</button>`;
  }

  #ending({ script }: Lesson): TemplateResult {
    const { solved } = this.#progress.workOn(answerKey(this.workspace.place));
    return html`${this.file ? nothing : lessonEnding(this.openId, solved, (id) => void this.#readOn(id))}
      <button class="quiet restore" title=${words().restoreHint} @click=${() => this.editor.load(script)}>
        ${words().restore}
      </button>`;
  }

  #example(example: Example, lesson: Lesson, results: Results['results']): TemplateResult {
    const runner = this.#runner;
    const index = lesson.examples.indexOf(example);
    const tried = results.findLastIndex(Boolean) + 1;
    // Half way through a counted line, the replies so far differ from the recorded ones.
    const isUnderWay = runner.pending !== null && index === tried - 1 && results[index]?.verdict !== 'done';
    const view = example.view ?? lesson.view;
    return exampleBlock(example, {
      view,
      result: results[index],
      preparation: runner.preparationOf(index),
      pending: runner.pending === index || isUnderWay,
      isNext: index === tried,
      isLatest: index === tried - 1,
      commands: this.session.commands,
      run: () => {
        if (view !== this.#view) this.#showView(view);
        void runner.run(lesson, index);
      },
      revealView: () => {
        this.#showView(view);
        this.#emit('reveal', 'command');
      },
    });
  }

  #part(part: LessonPart, lesson: Lesson, results: Results['results']): unknown {
    switch (part.kind) {
      case 'prose':
        return unsafeHTML(part.html);
      case 'plot':
        return html`<kv-lesson-plot
          .block=${part}
          .measure=${(block: typeof part, signal: AbortSignal) => launch('plot', [block], signal)}
        ></kv-lesson-plot>`;
      case 'program':
        return keyed(
          part.source,
          html`<kv-program
            .source=${part.source}
            .launch=${launchProgram}
            .playground=${ownAddress()}
            .edit=${(source: string) => (this.editor.load(source), this.#emit('reveal', 'editor'))}
            @outcome=${({ detail }: CustomEvent<ProgramOutcome>) => this.#showOutcome(detail)}
          ></kv-program>`,
        );
      case 'exercise':
        return this.#exercise(
          part,
          lesson.parts
            .filter(({ kind }) => kind === 'exercise')
            .reverse()
            .indexOf(part),
        );
      case 'example':
        return this.#example(part, lesson, results);
      default:
        return html`<kv-timeline .session=${this.session} .timeline=${part}></kv-timeline>`;
    }
  }

  /** An answer that another tab or an earlier visit wrote is kept among the others when an edit takes from it. */
  #editAnswer(key: string, answer: string | null): void {
    const progress = this.#progress;
    askForPersistence();
    progress.refresh();
    const [stored, written] = [progress.workOn(key).answer, this.#written.get(key)];
    const inherited = stored !== null && written?.answer === stored ? written.inherited : stored;
    const replaces = answer === null || inherited === null || !answer.includes(inherited);
    if (replaces) progress.replaceAnswer(key, answer);
    else progress.record(key, { answer });
    this.#written.set(key, { answer, inherited: replaces ? '' : inherited });
  }

  #exercise(exercise: Exercise, fromLast: number): TemplateResult {
    const progress = this.#progress;
    const key = answerKey(this.workspace.place, fromLast);
    const { answer, solved, others = [] } = progress.workOn(key);
    const replace = (text: string | null): void =>
      this.#changeProgress(() => progress.replaceAnswer(key, text));
    const other = (text: string): TemplateResult =>
      html`<pre>${inert(text)}</pre>
        <button @click=${() => replace(text)}>${words().useAnswer}</button>`;
    const otherAnswers = html`<details class="other-answers">
      <summary>${words().otherAnswers}</summary>
      ${others.map(other)}
    </details>`;
    return html`<kv-exercise
        .exercise=${exercise}
        .answer=${answer}
        .solved=${solved}
        .judge=${(text: string, signal: AbortSignal) => (asksForCode(exercise) ? launchProgram('judge', [exercise, text], signal) : launch('exercise', [exercise, text], signal))}
        .tryOut=${(script: string) => void this.#tryOut(script)}
        @answer-change=${({ detail }: CustomEvent<string | null>) => this.#changeProgress(() => this.#editAnswer(key, detail))}
        @solved=${() => this.#changeProgress(() => progress.record(key, { solved: true }))}
      ></kv-exercise>
      ${others.length > 0 ? otherAnswers : nothing}`;
  }
}
