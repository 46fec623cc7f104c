import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import words from '#words/ui/picture';
import common from '#words/ui/picture-parts';
import { LIGHTS, type Figure, type Picture } from '../../core/picture-types.js';
import { formatBytes } from '../format.js';
import { shownWord } from '../key-name.js';
import { inLanguageOf, language } from '../language.js';
import { View } from '../view.js';
import { sentences } from './figures/parts.js';
import { icon } from './icons.js';
import './palette.css';
import './pictures.css';
import { Player } from './player.js';
import { saveSvg } from './save.js';
import { sequenceOf, type Sequence } from './sequence.js';
import './viewport.js';

/** pictures.css leaves only the lights that the picture has. */
const legend = (): TemplateResult =>
  html`<p class="pic-legend" aria-hidden="true">
    ${LIGHTS.map((light) => light && html`<span data-legend=${light}><i></i>${common().lights[light]}</span>`)}
  </p>`;

/** A value as it lies in memory, and what the last command did to it, step by step. It needs nothing but its data. */
@customElement('kv-picture')
export class PictureView extends View {
  @property({ attribute: false }) picture: Picture | null = null;
  /** Whether the steps of a new command play once by themselves. They never do with reduced motion. */
  @property({ attribute: false }) autoplay = true;
  /** The host's own content for the start and the end of the top row. */
  @property({ attribute: false }) heading: unknown;
  @property({ attribute: false }) actions: unknown;
  /** The reader's choice among the figures, kept while they stay of the same kinds. */
  @state() private chosen: Figure['kind'] | null = null;
  @state() private bytes = false;
  readonly #player = new Player(this);
  #sequence: Sequence | undefined;
  #language = '';
  /** Tells one command's steps from another's. */
  #trace = '';
  /** Only steps that the reader takes are announced. */
  #isStepping = false;

  get #figure(): Figure | undefined {
    return this.picture?.figures.find(({ kind }) => kind === this.chosen) ?? this.picture?.figures[0];
  }

  protected override willUpdate(changed: PropertyValues): void {
    const kinds = (picture?: Picture | null): string => String(picture?.figures.map(({ kind }) => kind));
    if (
      changed.has('picture') &&
      kinds(changed.get('picture') as Picture | undefined) !== kinds(this.picture)
    )
      this.chosen = null;
    if (!changed.has('picture') && !changed.has('chosen') && this.#language === language()) return;
    this.#language = language();
    const { picture } = this;
    const figure = this.#figure;
    this.#sequence = picture && figure ? sequenceOf(picture, figure) : undefined;
    const trace = JSON.stringify([
      picture?.key?.name,
      picture?.command,
      picture?.before?.form,
      figure?.kind,
      figure?.trace,
    ]);
    const plays = this.autoplay && !matchMedia('(prefers-reduced-motion: reduce)').matches;
    if (trace !== this.#trace) this.#isStepping = false;
    this.#player.load(
      this.#sequence?.frames ?? [],
      trace === this.#trace ? 'stay' : plays ? 'preview' : 'result',
    );
    this.#trace = trace;
  }

  protected override render(): unknown {
    const { picture } = this;
    const [sequence, figure] = [this.#sequence, this.#figure];
    if (!picture || !sequence || !figure)
      return this.heading ? html`<div class="pic-bar">${this.heading}</div>` : nothing;
    const { key } = picture;
    const { frames } = sequence;
    const { position, moveMs } = this.#player;
    const isResult = position === frames.length - 1;
    return html`
      <div class="pic-bar">
        ${this.heading} ${picture.figures.length > 1 ? this.#tabs(picture.figures, figure) : nothing}
        <span class="pic-summary" aria-hidden="true">${sequence.summary}</span>
        ${this.#tools(sequence)} ${this.actions}
      </div>
      ${key?.type === 'none' ? html`<p class="pic-note">${words().absent}</p>` : nothing}
      ${key?.expired ? html`<p class="pic-note">${icon('ghost')}${words().ghost({ bytes: formatBytes(key.bytes) })}</p>` : nothing}
      <figure class=${key?.expired ? 'pic-ghost' : ''} .style=${`--move:${moveMs}ms`}>
        <kv-picture-viewport
          .frames=${frames}
          .position=${position}
          .bytes=${this.bytes && sequence.hasBytes}
          .label=${sequence.summary}
          .kind=${figure.kind}
          .subject=${`${figure.kind} ${key?.name}`}
        ></kv-picture-viewport>
        ${legend()} ${frames.length > 1 ? this.#controls(sequence) : nothing}
        <figcaption tabindex="0">
          <p class="pic-step" aria-live=${this.#isStepping ? 'polite' : 'off'}>
            ${isResult ? nothing : frames[position]!.line}
          </p>
          <p class="pic-result" ?data-waiting=${!isResult}>
            <b>${frames.at(-1)!.line}</b> ${sequence.principle}
            ${picture.partial ? html`<i>${words().partial}</i>` : nothing}
          </p>
        </figcaption>
      </figure>
    `;
  }

  #tabs(figures: Figure[], shown: Figure): TemplateResult {
    return html`<div class="pic-tabs" role="group" aria-label=${words().views}>
      ${figures.map(({ kind }) => html`<button aria-pressed=${kind === shown.kind} @click=${() => (this.chosen = kind)}>${words().kinds[kind]}</button>`)}
    </div>`;
  }

  #tools(sequence: Sequence): TemplateResult {
    const steps = sequence.frames.slice(1, -1);
    return html`
      <button
        class="pic-tool"
        title=${words().bytes}
        ?hidden=${!sequence.hasBytes}
        aria-pressed=${this.bytes}
        @click=${() => (this.bytes = !this.bytes)}
      >
        ${icon('bytes')}<span>${words().bytes}</span>
      </button>
      <details>
        <summary class="pic-tool" title=${words().asText}>
          ${icon('text')}<span>${words().asText}</span>
        </summary>
        <div class="pic-text" tabindex="0">
          <ul>
            ${sequence.text.map((line) => html`<li>${line}</li>`)}
          </ul>
          <ol aria-label=${words().steps} ?hidden=${steps.length === 0}>
            ${steps.map(({ line }) => html`<li>${line}</li>`)}
          </ol>
        </div>
      </details>
      <button
        class="pic-tool"
        title=${words().save}
        aria-label=${words().save}
        @click=${() => inLanguageOf(this, () => this.#save(sequence))}
      >
        ${icon('save')}<span>SVG</span>
      </button>
    `;
  }

  #controls({ frames }: Sequence): TemplateResult {
    const player = this.#player;
    const { position, isPlaying } = player;
    const last = frames.length - 1;
    const seek = (to: number): void => {
      this.#isStepping = true;
      player.seek(to);
    };
    const toggle = (): void => {
      this.#isStepping = false;
      if (isPlaying) player.pause();
      else player.play();
    };
    const playLabel = isPlaying ? words().pause : words().play;
    return html`<div class="pic-controls" role="group" aria-label=${words().steps}>
        <button
          aria-label=${words().back}
          title=${words().back}
          aria-disabled=${position === 0}
          @click=${() => seek(position - 1)}
        >
          ${icon('back')}
        </button>
        <button class="pic-play" aria-label=${playLabel} title=${playLabel} @click=${toggle}>
          ${icon(isPlaying ? 'pause' : 'play')}
        </button>
        <button
          aria-label=${words().forward}
          title=${words().forward}
          @click=${() => seek(position === last ? 0 : position + 1)}
        >
          ${icon('forward')}
        </button>
      </div>
      <input
        class="pic-position"
        type="range"
        max=${last}
        .value=${live(String(position))}
        .style=${`--done:${(100 * position) / last}%`}
        aria-label=${words().step}
        aria-valuetext=${position === last ? words().result : words().stepOf({ step: position, steps: last - 1 })}
        @input=${(event: Event) => seek((event.target as HTMLInputElement).valueAsNumber)}
      />`;
  }

  #save({ frames, summary, principle, text, hasBytes }: Sequence): void {
    const { key, form, command } = this.picture!;
    const frame = frames[this.#player.position]!;
    const name = key && shownWord(key.name);
    saveSvg(this, [name, form ?? 'keys'].join(' '), {
      frame,
      bytes: this.bytes && hasBytes,
      title: [frames.length > 1 && command, name?.slice(0, 40), form].filter(Boolean).join(' · ') || summary,
      caption: frame === frames.at(-1) ? sentences(summary, frame.line, principle) : frame.line,
      description: text.join('\n'),
    });
  }
}
