import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import words from '#words/page/memory-map';
import type { PrefixReport } from '../../core/memory-types.js';
import { memoryText } from '../../ui/key-facts.js';
import { shownWord } from '../../ui/key-name.js';
import { formatCount } from '../../ui/language.js';
import { SessionView } from '../../ui/session-view.js';
import { Refresher } from '../../ui/refresher.js';
import './memory.css';
import { sharesOf, typeText, type Share } from './shares.js';
import './treemap.js';
import { mapNote } from './map-note.js';

/** The map of a database's memory by key prefix. Emits `choose` with a key's name, and `close`. */
@customElement('kv-memory-map')
export class MemoryMap extends SessionView {
  /** Fixed for the element's life. */
  @property({ attribute: false }) db = 0;
  @property({ attribute: false }) node: string | undefined;
  /** The prefixes that have been opened, from '' inwards. */
  @state() private trail = [''];
  @state() private report: PrefixReport | null = null;
  readonly #refresher = new Refresher(() => this.#load());

  override connectedCallback(): void {
    super.connectedCallback();
    // A report walks every key, so a clock that merely ticks does not ask for one.
    this.whileConnected(this.session.on('progress', () => this.#refresher.soon()));
    this.whileConnected(this.session.on('rewind', () => this.#refresher.soon()));
    let seen = '';
    this.followStatus(() => {
      const { generation, expired } = this.session.status;
      const state = `${generation} ${expired.active}`;
      if (state !== seen) this.#refresher.soon();
      seen = state;
    });
    this.#refresher.now();
  }

  async #load(): Promise<void> {
    this.report = await this.session.query('prefixes', {
      prefix: this.trail.at(-1) ?? '',
      node: this.node,
      db: this.db,
    });
  }

  #goTo(trail: string[]): void {
    this.trail = trail;
    this.#refresher.now();
    // What had the focus may be about to go.
    void this.updateComplete.then(() => this.querySelector<HTMLElement>('[aria-current]')?.focus());
  }

  #pick({ part }: Share): void {
    if (!part || this.report?.prefix !== this.trail.at(-1)) return;
    if (part.keys > 1) return this.#goTo([...this.trail, part.name]);
    this.dispatchEvent(new CustomEvent('choose', { detail: part.name }));
  }

  #close(): void {
    this.dispatchEvent(new Event('close'));
  }

  protected override render(): TemplateResult {
    const { report, trail } = this;
    return html`
      <div role="dialog" aria-label=${words().title}>
        <nav aria-label=${words().trail}>
          ${trail.map((prefix, depth) => this.#crumb(prefix, depth))}
          <span class="muted" role="status"
            >${report && html`${words().keys({ count: report.keys })} · ${memoryText(report.bytes)}`}</span
          >
          <button
            class="quiet close"
            aria-label=${words().close}
            title=${words().close}
            @click=${this.#close}
          >
            ×
          </button>
        </nav>
        <div class="memory-body" aria-busy=${report?.prefix !== trail.at(-1)}>
          ${report && this.#contents(report)}
        </div>
        <p class="memory-note muted">${report && mapNote(report)}</p>
      </div>
    `;
  }

  #crumb(prefix: string, depth: number): TemplateResult {
    return html`<button
      class="quiet"
      aria-current=${depth === this.trail.length - 1 ? 'location' : nothing}
      @click=${() => this.#goTo(this.trail.slice(0, depth + 1))}
    >
      <bdi>${depth === 0 ? words().all({ db: this.db }) : `${shownWord(prefix)}*`}</bdi>
    </button>`;
  }

  #contents(report: PrefixReport): TemplateResult {
    if (report.keys === 0) return html`<p class="muted">${words().empty}</p>`;
    const shares = sharesOf(report);
    return html`
      <kv-treemap
        .shares=${shares}
        @pick=${({ detail }: CustomEvent<Share>) => this.#pick(detail)}
      ></kv-treemap>
      <div class="memory-table">
        <table>
          <thead>
            <tr>
              ${words().columns.map((column) => html`<th scope="col">${column}</th>`)}
            </tr>
          </thead>
          <tbody>
            ${shares.map((share) => this.#row(share))}
          </tbody>
        </table>
      </div>
    `;
  }

  #row(share: Share): TemplateResult {
    const label = html`<bdi>${share.label}</bdi>`;
    return html`<tr>
      <th scope="row" title=${share.label}>
        ${share.part ? html`<button class="quiet" @click=${() => this.#pick(share)}>${label}</button>` : label}
      </th>
      <td><i data-kind=${share.kind}></i>${typeText(share)}</td>
      <td>${formatCount(share.keys)}</td>
      <td>${memoryText(share.bytes)}</td>
      <td>${share.percent}</td>
    </tr>`;
  }
}
