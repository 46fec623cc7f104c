import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import monacoWords from '#languages/monaco';
import words from '#words/page/editor';
import { isProgram } from '../../core/program/source.js';
import { FIRST_CLIENT } from '../../ui/console-text.js';
import { followSteps } from '../../ui/follow-steps.js';
import { language, onLanguageChange } from '../../ui/language.js';
import type { ProgramSession } from '../../ui/program/program-session.js';
import { View } from '../../ui/view.js';
import type { WorkerSession } from '../../worker/worker-session.js';
import { journalSoFar } from '../programs/journal.js';
import { download } from '../../ui/download.js';
import { openIcon, saveIcon } from '../work/file-buttons.js';
import { Answers } from './answers.js';
import './editor.css';
import { PlainSurface } from './plain-surface.js';
import { readScript } from './script-file.js';
import { statusLine } from './status-line.js';
import type { Draft, Surface, SurfaceEvents } from './surface.js';

const LINT_DELAY_MS = 300;

interface Notice {
  text: () => string;
  /** What the editor held before it was replaced. */
  previous?: string;
}

/**
 * Writes, previews and runs scripts: in a text area at first, and in Monaco once that has loaded. Emits `script-edit`;
 * `script-replace`, just before `load` puts other text in the place of the user's own; and a bubbling `preview`, with
 * the previewed step and picture of the cursor's line, or null when there is none any more.
 */
@customElement('kv-editor')
export class Editor extends View {
  @property({ attribute: false }) session!: WorkerSession;
  /** For a text that is a program. */
  programs!: ProgramSession;
  @state() private notice: Notice | null = null;
  readonly #events: SurfaceEvents = {
    edit: () => this.#edited(),
    move: () => this.#answers.cursorMoved(),
    run: () => (this.#isProgram ? this.#startProgram('run') : this.#answers.runner.runAll()),
    runSelection: () =>
      void (this.#isProgram || this.#answers.runner.runLines(this.#surface.selectedLines())),
  };
  readonly #plain = new PlainSurface(this.#events);
  readonly #host = Object.assign(document.createElement('div'), { className: 'surface' });
  #surface: Surface = this.#plain;
  #draft: Draft = { name: 'script', initial: '', text: '' };
  readonly #drafts = new Map<string, Draft>();
  #untouchedLoad = false;
  #lintTimer: ReturnType<typeof setTimeout> | undefined;
  #madeAnswers: Answers | undefined;
  /** The client that was last chosen, here or by its tab in the terminal. */
  #chosenClient = FIRST_CLIENT;
  /** Whether the last `preview` event had a step. */
  #hasHandedOver = false;

  /** Made on first use, since `session` is set after the constructor. */
  get #answers(): Answers {
    return (this.#madeAnswers ??= new Answers(this.session, {
      surface: () => this.#surface,
      client: () => this.#client,
      changed: () => this.#answersChanged(),
    }));
  }

  get #client(): string {
    const exists = this.session.status.clients.some(({ name }) => name === this.#chosenClient);
    return exists ? this.#chosenClient : FIRST_CLIENT;
  }

  get script(): string {
    return this.#surface.text;
  }

  get #isProgram(): boolean {
    return isProgram(this.script);
  }

  get draftName(): string {
    return this.#draft.name;
  }

  /** What its draft began as. */
  get initial(): string {
    return this.#draft.initial;
  }

  /** Puts back the stored text of the draft that is shown. */
  restore(script: string): void {
    if (script !== this.script) this.#surface.replace(script.replace(/\r\n?/g, '\n'));
    this.#answers.previewIf(this.#hasFocus);
  }

  /** Replaces the text, and offers to bring back what was there. */
  load(script: string): void {
    // What was loaded and not touched since can be loaded again, so the text before it is the one to keep.
    const previous = (this.#untouchedLoad ? this.notice?.previous : undefined) ?? this.script;
    const text = script.replace(/\r\n?/g, '\n');
    if (![text, this.initial, ''].includes(this.script)) this.dispatchEvent(new Event('script-replace'));
    this.#surface.replace(text);
    this.#untouchedLoad = true;
    const lost = previous.trim() !== '' && previous !== this.script;
    this.notice = lost ? { text: () => words().replaced, previous } : null;
  }

  /** Puts the text aside, and shows the draft of that name, which begins as `initial`. */
  switchTo(name: string, initial: string): void {
    this.#answers.runner.stop();
    this.programs.forget();
    this.#draft.text = this.script;
    this.#draft = this.#drafts.get(name) ?? { name, initial, text: initial };
    this.#drafts.set(name, this.#draft);
    this.#surface.show(this.#draft);
    this.#answers.forget();
    this.#answers.previewIf(this.#hasFocus);
    this.notice = null;
    this.#lintSoon();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const { session } = this;
    const answers = this.#answers;
    this.whileConnected(session.on('progress', (run, progress) => answers.runner.report(run, progress)));
    this.whileConnected(
      followSteps(session, {
        reset: (run) => {
          if (run?.request.origin === 'editor') return;
          answers.forget();
          answers.previewIf(this.#hasFocus);
        },
      }),
    );
    this.whileConnected(
      session.on('status', () => {
        answers.labChanged();
        this.requestUpdate();
      }),
    );
    this.whileConnected(this.programs.onChange(() => this.requestUpdate()));
    this.whileConnected(onLanguageChange(() => this.#lintSoon()));
    this.whileConnected(onLanguageChange(() => answers.refresh()));

    const listeners = new AbortController();
    const { signal } = listeners;
    const followTab = (event: Event): void => this.#choose((event as CustomEvent<string>).detail);
    document.addEventListener('client-change', followTab, { signal });
    document.addEventListener('focusin', ({ target }) => this.#focusMoved(target as Element), { signal });
    this.whileConnected(() => listeners.abort());
  }

  get #hasFocus(): boolean {
    return this.#host.contains(document.activeElement);
  }

  #choose(client: string): void {
    this.#chosenClient = client;
    this.#answers.refresh();
    this.requestUpdate();
  }

  /** The preview stays in the inspector while the focus goes there, to play its picture. */
  #focusMoved(target: Element): void {
    if (this.#host.contains(target)) this.#answers.previewIf(true);
    else if (!this.contains(target) && !target.closest('#inspector')) this.#handOver(null);
  }

  #answersChanged(): void {
    const { atCursor } = this.#answers;
    if (!atCursor || this.#hasFocus) this.#handOver(atCursor);
    this.requestUpdate();
  }

  #handOver(detail: Answers['atCursor']): void {
    if (!detail && !this.#hasHandedOver) return;
    this.#hasHandedOver = detail !== null;
    this.dispatchEvent(new CustomEvent('preview', { detail, bubbles: true }));
  }

  protected override firstUpdated(): void {
    this.#plain.commands = this.session.commands;
    this.#host.append(this.#plain);
    // Monaco cannot be used by touch. Elsewhere it waits until the rest of the page has been drawn.
    if (matchMedia('(pointer: coarse)').matches) return;
    requestAnimationFrame(() => setTimeout(() => void this.#loadMonaco()));
  }

  async #loadMonaco(): Promise<void> {
    // Monaco reads its own words, such as those of Find, once.
    await monacoWords[language()]?.().catch(() => null);
    const loaded = await import('./monaco-surface.js').catch(() => null);
    if (!loaded) {
      this.notice ??= { text: () => words().plainOnly };
      return;
    }
    const plain = this.#plain;
    const { selectionStart, selectionEnd } = plain.area;
    const focused = document.activeElement === plain.area;
    this.#draft.text = plain.text;
    plain.remove();

    const monaco = new loaded.MonacoSurface(this.#host, this.session, this.#events);
    monaco.show(this.#draft);
    this.#surface = monaco;
    monaco.select(selectionStart, selectionEnd, focused);
    monaco.showNotes(plain.notes);
    monaco.highlight(plain.nextLine);
    this.#lintSoon();
  }

  #edited(): void {
    this.#untouchedLoad = false;
    this.#answers.edited();
    this.#lintSoon();
    this.dispatchEvent(new Event('script-edit'));
  }

  #lintSoon(): void {
    clearTimeout(this.#lintTimer);
    this.#lintTimer = undefined;
    if (this.#isProgram) return this.#surface.showDiagnostics([]);
    const timer = setTimeout(() => {
      void this.session.query('lint', { script: this.script }).then((diagnostics) => {
        if (timer === this.#lintTimer) this.#surface.showDiagnostics(diagnostics);
      });
    }, LINT_DELAY_MS);
    this.#lintTimer = timer;
  }

  /** Gives the file's text, or null if it is refused. */
  async open(file: File): Promise<string | null> {
    const result = await readScript(file);
    if ('script' in result) this.load(result.script);
    else this.notice = { text: result.refusal, previous: this.notice?.previous };
    return 'script' in result ? result.script : null;
  }

  #startProgram(task: 'run' | 'explore'): void {
    const { programs, session, script } = this;
    if (programs.task) return;
    if (task === 'run') {
      // What it does is played here afterwards, in a lab that must not have moved on.
      session.setSpeed(0);
      programs.run(script, { journal: journalSoFar(session) });
    } else programs.explore(script);
    this.dispatchEvent(new CustomEvent('show-view', { detail: 'program', bubbles: true }));
    this.dispatchEvent(new CustomEvent('reveal', { detail: 'command', bubbles: true }));
  }

  #programButtons(): TemplateResult {
    const busy = this.programs.task !== null;
    const text = words();
    return html`
      <button
        title=${busy ? nothing : text.exploreHint}
        @click=${() => (busy ? this.programs.stop() : this.#startProgram('explore'))}
      >
        ${busy ? text.stop : text.explore}
      </button>
      <button
        class="primary"
        title=${text.runProgramHint}
        aria-disabled=${busy}
        @click=${() => this.#startProgram('run')}
      >
        ${text.run}
      </button>
    `;
  }

  #scriptButtons(): TemplateResult {
    const { runner } = this.#answers;
    const active = runner.state !== 'idle';
    const busy = runner.state === 'running';
    const text = words();
    return html`
      <button
        class="selection"
        title=${active ? nothing : text.selectionHint}
        @click=${() => (active ? runner.stop() : this.#events.runSelection())}
      >
        ${active ? text.stop : text.selection}
      </button>
      <button title=${text.stepHint} aria-disabled=${busy} @click=${() => runner.step()}>${text.step}</button>
      <button
        class="primary"
        title=${active ? text.proceedHint : text.runHint}
        aria-disabled=${busy}
        @click=${() => runner.runAll()}
      >
        ${text.run}
      </button>
    `;
  }

  protected override render(): TemplateResult {
    const text = words();
    const isCode = this.#isProgram;
    return html`
      <div class="toolbar">
        <h2 class="pane-title">${text.title}</h2>
        ${openIcon(text.open, text.openHint)}
        ${saveIcon(text.save, text.saveHint, () => download(this.script, `${this.#draft.name}.${isCode ? 'js' : 'redis'}`))}
        <div class="run-buttons">${isCode ? this.#programButtons() : this.#scriptButtons()}</div>
      </div>
      ${this.notice && this.#noticeBar(this.notice)} ${this.#host}
      ${
        isCode
          ? nothing
          : statusLine(this.#answers, {
              names: this.session.status.clients.map(({ name }) => name),
              chosen: this.#client,
              choose: (name) => this.#choose(name),
            })
      }
    `;
  }

  #noticeBar({ text, previous }: Notice): TemplateResult {
    return html`
      <div class="notice">
        <span role="alert">${text()}</span>
        ${previous === undefined ? nothing : html`<button @click=${() => this.load(previous)}>${words().bringBack}</button>`}
        <button class="quiet" aria-label=${words().dismiss} @click=${() => (this.notice = null)}>✕</button>
      </div>
    `;
  }
}
