import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import words from '#words/page/key-value';
import itemHeadings from '#words/page/item-headings';
import layoutWords from '#words/page/key-layout';
import { lookUp } from '../../core/message.js';
import type { Inspection, Item } from '../../core/types.js';
import { formatDuration } from '../../ui/format.js';
import { keyName } from '../../ui/key-name.js';
import { formatCount } from '../../ui/language.js';
import '../memory/key-growth.js';
import '../pictures/key-picture.js';
import './key-value.css';
import { KeyView } from './key-view.js';

const PAGE_SIZE = 50;

const lastOffset = (total: number): number => Math.max(0, Math.ceil(total / PAGE_SIZE) - 1) * PAGE_SIZE;

const figure = ([name, count]: [string, number]): TemplateResult =>
  html`<span>${lookUp(layoutWords(), name) ?? name}: <b>${formatCount(count)}</b></span> `;

function ttlBadge({ ttlMs, expired }: Item): unknown {
  if (ttlMs === null) return nothing;
  return html` <span class="badge">${expired ? words().expired : `TTL ${formatDuration(ttlMs)}`}</span>`;
}

const entry = (item: Item): TemplateResult => html`
  <li>
    <span class="item-name">${item.expired ? html`<s>${item.name}</s>` : item.name}</span>
    <span>${item.expired ? html`<s>${item.value}</s>` : item.value}${ttlBadge(item)}</span>
  </li>
`;

/** One key's value, a page at a time, beside the picture of its structure. Emits `close`. */
@customElement('kv-key-value')
export class KeyValue extends KeyView {
  @state() private inspection: Inspection | null = null;
  #offset = 0;

  protected override async load(): Promise<void> {
    const inspection = await this.session.query('inspect', {
      key: this.name,
      node: this.node,
      db: this.db,
      offset: this.#offset,
      limit: PAGE_SIZE,
    });
    if (this.#offset > lastOffset(inspection.total)) this.#turnTo(lastOffset(inspection.total));
    else this.inspection = inspection;
  }

  #turnTo(offset: number): void {
    this.#offset = offset;
    this.querySelector('.value-body')?.scrollTo(0, 0);
    this.refresher.now();
  }

  protected override render(): TemplateResult {
    const { inspection } = this;
    return html`
      <div class="value-column">
        <div class="toolbar">
          <h3>${keyName(this.name)}</h3>
          <button
            class="quiet"
            aria-label=${words().close}
            title=${words().close}
            @click=${() => this.dispatchEvent(new Event('close'))}
          >
            ×
          </button>
        </div>
        <div class="value-body" role="group" aria-label=${words().value} tabindex="0">
          ${inspection && this.#contents(inspection)}
        </div>
        ${inspection && inspection.total > PAGE_SIZE ? html`<div class="value-pages">${this.#pager(inspection)}</div>` : nothing}
      </div>
      <div class="picture-box">
        <kv-key-picture
          .session=${this.session}
          .node=${this.node}
          .db=${this.db}
          .names=${[this.name]}
        ></kv-key-picture>
      </div>
    `;
  }

  #contents({ type, layout, items }: Inspection): TemplateResult {
    if (type === 'none') return html`<p class="value-layout">${words().gone}</p>`;
    return html`
      <p class="value-layout">${Object.entries(layout).map(figure)}</p>
      <kv-key-growth
        .session=${this.session}
        .node=${this.node}
        .db=${this.db}
        .name=${this.name}
        .type=${type}
      ></kv-key-growth>
      <ul class="value-items" data-type=${type}>
        <li class="item-headings" aria-hidden="true">
          ${lookUp(itemHeadings(), type)?.map((heading) => html`<span>${heading}</span> `)}
        </li>
        ${items.map(entry)}
      </ul>
    `;
  }

  #pager({ offset, items, total }: Inspection): TemplateResult {
    const turn = (sign: string, label: string, wanted: number): TemplateResult => {
      const target = Math.max(0, Math.min(wanted, lastOffset(total)));
      return html`<button
        class="quiet"
        aria-label=${label}
        title=${label}
        aria-disabled=${target === offset}
        @click=${() => this.#turnTo(target)}
      >
        ${sign}
      </button>`;
    };
    const { first, previous, next, last } = words().pages;
    return html`
      ${turn('«', first, 0)}${turn('‹', previous, offset - PAGE_SIZE)}
      <span class="value-range"
        >${words().range({ first: formatCount(offset + 1), last: formatCount(offset + items.length), total: formatCount(total) })}</span
      >
      ${turn('›', next, offset + PAGE_SIZE)}${turn('»', last, total)}
    `;
  }
}
