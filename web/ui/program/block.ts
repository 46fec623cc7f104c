import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import words from '#words/ui/program';
import type { LaunchProgram } from '../../worker/program/launch.js';
import { inert } from '../console-text.js';
import { View } from '../view.js';
import './block.css';
import { colourProgram } from './js-colouring.js';
import './outcome.js';
import { ProgramSession, type ProgramOutcome } from './program-session.js';

/** Each line's pieces, so that a line can have its number, and wrap by itself. */
function linesOf(source: string): TemplateResult[] {
  const lines: TemplateResult[][] = [[]];
  for (const { text, colour } of colourProgram(inert(source.trimEnd()))) {
    text.split('\n').forEach((part, place) => {
      if (place > 0) lines.push([]);
      if (part) lines.at(-1)!.push(html`<span class="js-${colour}">${part}</span>`);
    });
  }
  return lines.map((pieces) => html`<span class="js-line">${pieces}${'\n'}</span>`);
}

/** A program in a text, with its buttons and its outcome. It runs in a fresh lab. Emits `outcome`, with it as the detail. */
@customElement('kv-program')
export class ProgramBlock extends View {
  @property({ attribute: false }) source = '';
  @property({ attribute: false }) launch!: LaunchProgram;
  @property({ attribute: false }) playground: URL | null = null;
  /** Takes it to an editor. With none it is edited in place, and with null not at all. */
  @property({ attribute: false }) edit: ((source: string) => void) | null | undefined;
  @state() private edited: string | null = null;
  readonly #programs = new ProgramSession(
    (...task) => this.launch(...task),
    (detail) => this.dispatchEvent(new CustomEvent<ProgramOutcome>('outcome', { detail })),
  );

  override connectedCallback(): void {
    super.connectedCallback();
    this.whileConnected(this.#programs.onChange(() => this.requestUpdate()));
    this.whileConnected(() => this.#programs.stop());
  }

  run(): void {
    this.#programs.run(this.edited ?? this.source);
  }

  #edit(): void {
    if (this.edit) return this.edit(this.source);
    this.edited = this.source;
    void this.updateComplete.then(() => this.querySelector('textarea')?.focus());
  }

  #code(): TemplateResult {
    if (this.edited === null)
      return html`<pre
        class="js-code"
        tabindex="0"
        role="group"
        aria-label=${words().program}
      ><code>${linesOf(this.source)}</code></pre>`;
    return html`<textarea
      class="js-code"
      aria-label=${words().program}
      rows=${this.edited.split('\n').length}
      spellcheck="false"
      autocapitalize="off"
      autocorrect="off"
      .value=${this.edited}
      @input=${({ target }: Event) => (this.edited = (target as HTMLTextAreaElement).value)}
    ></textarea>`;
  }

  protected override render(): TemplateResult {
    const programs = this.#programs;
    const isBusy = programs.task !== null;
    return html`${this.#code()}
      <div class="program-buttons">
        <button class="primary" @click=${() => (isBusy ? programs.stop() : this.run())}>
          ${isBusy ? words().stop : words().run}
        </button>
        <button
          title=${words().exploreHint}
          ?hidden=${!/\bcheck\b|\bthrow\b/.test(this.edited ?? this.source)}
          aria-disabled=${isBusy}
          @click=${() => isBusy || programs.explore(this.edited ?? this.source)}
        >
          ${words().explore}
        </button>
        ${this.edit === null || this.edited !== null ? nothing : html`<button class="quiet" @click=${this.#edit}>${words().edit}</button>`}
      </div>
      <kv-program-outcome .programs=${programs} .playground=${this.playground}></kv-program-outcome>`;
  }
}
