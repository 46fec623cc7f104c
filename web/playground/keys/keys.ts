import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { live } from 'lit/directives/live.js';
import words from '#words/page/keys';
import type { KeyPage } from '../../core/engine-types.js';
import { followLab } from '../../ui/follow-lab.js';
import { memoryText } from '../../ui/key-facts.js';
import { Refresher } from '../../ui/refresher.js';
import { SessionView } from '../../ui/session-view.js';
import { rdbButtons } from '../work/rdb-file.js';
import { expirySummary } from './expiry-summary.js';
import './key-list.js';
import './key-value.js';
import './keys.css';
import { replicaSign } from './replica-sign.js';

/**
 * A database's keys, one key's value, and what expiry has freed. Emits `choose` with a key's name or null, and
 * `choose-database` with a number, and `choose-node` with a name.
 */
@customElement('kv-keys')
export class Keys extends SessionView {
  @property({ attribute: false }) db = 0;
  @property({ attribute: false }) node: string | undefined;
  @property({ attribute: false }) selected: string | null = null;
  @state() private filter = '';
  @state() private page: KeyPage | null = null;
  /** Those that hold keys. */
  @state() private databases: number[] = [];
  readonly #refresher = new Refresher(async () => {
    this.databases = await this.session.query('databases', { node: this.node });
  });

  override connectedCallback(): void {
    super.connectedCallback();
    this.followStatus();
    this.whileConnected(followLab(this.session, this.#refresher));
    this.#refresher.now();
  }

  protected override render(): TemplateResult {
    const { session, node, db, selected, page } = this;
    return html`
      <div class="toolbar">
        <h2 class="pane-title">${words().title}</h2>
        ${this.#nodeChooser()} ${this.#databaseChooser()}
        <span class="key-totals">${page && this.#totals(page)}</span>
        <input
          type="search"
          aria-label=${words().filter}
          placeholder=${words().placeholder}
          maxlength="1000"
          autocapitalize="off"
          autocomplete="off"
          spellcheck="false"
          ?hidden=${!page?.total && this.filter === ''}
          @input=${(event: Event) => (this.filter = (event.target as HTMLInputElement).value)}
        />
        ${rdbButtons()}
      </div>
      ${page?.matched === 0 ? html`<p class="keys-empty" ?data-filtered=${page.total > 0}>${page.total > 0 ? words().noMatch : words().empty}</p>` : nothing}
      <kv-key-list
        .session=${session}
        .node=${node}
        .db=${db}
        .filter=${this.filter}
        .selected=${selected}
        @page=${(event: CustomEvent<KeyPage>) => (this.page = event.detail)}
        @choose=${({ detail }: CustomEvent<string | null>) => this.#emit('choose', detail)}
      ></kv-key-list>
      ${page && this.#remarks(page)} ${replicaSign(session.status)} ${expirySummary(session.status)}
      ${selected === null && page?.matched ? html`<p class="keys-hint">${words().choose}</p>` : nothing}
      ${selected === null ? nothing : keyed(`${node} ${db} ${selected}`, html`<kv-key-value .session=${session} .node=${node} .db=${db} .name=${selected} @close=${this.#closeValue}></kv-key-value>`)}
    `;
  }

  protected override updated(changed: PropertyValues): void {
    if (changed.has('node')) this.#refresher.now();
  }

  #nodeChooser(): unknown {
    const { nodes } = this.session.status;
    if (nodes.length === 1) return nothing;
    const choose = ({ target }: Event): void =>
      this.#emit('choose-node', (target as HTMLSelectElement).value);
    return html`<select aria-label=${words().node} @change=${choose}>
      ${nodes.map(({ name }) => html`<option value=${name} .selected=${live(name === this.node)}>${name}</option>`)}
    </select>`;
  }

  /** There is a choice only once another database holds keys. */
  #databaseChooser(): TemplateResult {
    const { db } = this;
    const choices = [...new Set([...this.databases, db])].sort((a, b) => a - b);
    if (choices.length === 1)
      return html`<span class="key-database" title=${words().database}>db${db}</span>`;
    const choose = ({ target }: Event): void =>
      this.#emit('choose-database', Number((target as HTMLSelectElement).value));
    return html`<select aria-label=${words().database} @change=${choose}>
      ${choices.map((each) => html`<option value=${each} .selected=${live(each === db)}>db${each}</option>`)}
    </select>`;
  }

  #totals({ total, matched, bytes }: KeyPage): unknown {
    return matched < total
      ? words().matched({ count: matched, total })
      : html`${words().keys({ count: total })} <span class="key-bytes">· ${memoryText(bytes)}</span>`;
  }

  #remarks({ sorted, keys }: KeyPage): TemplateResult {
    // With the clock running, active expiry takes a ghost away before the remark could be read.
    const ghostsStay = this.session.speed === 0 || !this.session.status.activeExpiry;
    return html`
      <p class="keys-remark" ?hidden=${sorted}>${words().unsorted}</p>
      ${ghostsStay && keys.some((key) => key.expired) ? html`<p class="keys-remark">${words().ghost}</p>` : nothing}
    `;
  }

  #emit(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #closeValue(): void {
    this.#emit('choose', null);
    this.querySelector<HTMLElement>('[role=grid]')?.focus();
  }
}
