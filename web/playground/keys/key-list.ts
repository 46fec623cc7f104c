import { html, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { classMap } from 'lit/directives/class-map.js';
import { ifDefined } from 'lit/directives/if-defined.js';
import { styleMap } from 'lit/directives/style-map.js';
import words from '#words/page/key-list';
import type { KeyPage, ListedKey } from '../../core/engine-types.js';
import type { Step } from '../../core/types.js';
import { sentCommand, SessionView } from '../../ui/session-view.js';
import './key-list.css';
import { keyCells } from './key-row.js';
import { followLab } from '../../ui/follow-lab.js';
import { Refresher } from '../../ui/refresher.js';
import { filteredKeys } from './filter.js';
import { ScrollGeometry } from './scroll-geometry.js';

/** Lines of cards beyond each edge of the view. */
const DRAWN_MARGIN = 4;
const LOADED_MARGIN = 20;

/**
 * A database's keys as cards, of which only those near the view are loaded. Each is a row to a screen reader.
 * Emits `page` (a KeyPage) after each query, and `choose` (a name, or null) when the user selects a key.
 */
@customElement('kv-key-list')
export class KeyList extends SessionView {
  @property({ attribute: false }) db = 0;
  @property({ attribute: false }) node: string | undefined;
  @property({ attribute: false }) filter = '';
  @property({ attribute: false }) selected: string | null = null;
  #page: KeyPage = { total: 0, bytes: 0, matched: 0, sorted: true, offset: 0, keys: [] };
  /** What the last command did. */
  #touched = { db: 0, named: new Set<string>(), converted: new Set<string>() };
  /** The row that the keyboard moves from; `awaited` until that row has been loaded and chosen. */
  #cursor = { row: -1, awaited: false };
  /** The key to scroll to, once its place is known. */
  #sought: { db: number; name: string } | null = null;
  /** The row that stays in view when the list changes its size. */
  #kept: number | null = null;
  /** Where the list last scrolled itself to. */
  #revealedAt = 0;
  readonly #refresher = new Refresher(() => this.#load());

  override connectedCallback(): void {
    super.connectedCallback();
    this.whileConnected(followLab(this.session, this.#refresher));
    this.followSteps(
      (step) => this.#note(step),
      () => this.#forget(),
    );
    const resizes = new ResizeObserver(() => {
      this.#viewMoved();
      void this.updateComplete.then(() => this.#revealKept());
    });
    resizes.observe(this);
    this.whileConnected(() => resizes.disconnect());
  }

  #note(step: Step): void {
    if (!sentCommand(step)) return;
    this.#touched = {
      db: step.db,
      named: new Set(step.keys.map(({ name }) => name)),
      converted: new Set(step.conversions.map(({ key }) => key)),
    };
    const key = step.keys.find(({ type }) => type !== 'none');
    if (key) this.#sought = { db: step.db, name: key.name };
  }

  #forget(): void {
    this.#touched = { db: 0, named: new Set(), converted: new Set() };
    this.#cursor = { row: -1, awaited: false };
    this.#kept = null;
  }

  get #scroller(): HTMLElement | null {
    return this.querySelector('.key-scroller');
  }

  #geometry(): ScrollGeometry {
    return new ScrollGeometry(this.#page.matched, this, this.#scroller?.scrollTop ?? 0);
  }

  #keyAt(row: number): ListedKey | undefined {
    return this.#page.keys[row - this.#page.offset];
  }

  async #load(): Promise<void> {
    const { node, db, filter } = this;
    const sought = this.#sought;
    const geometry = this.#geometry();
    const offset = geometry.range(LOADED_MARGIN).start;
    const limit = geometry.screenful + 2 * (LOADED_MARGIN + 1) * geometry.columns;
    const locate = sought?.db === db ? sought.name : undefined;
    const page = await filteredKeys(this.session, filter, { node, db, offset, limit, locate });
    if (node !== this.node || db !== this.db || filter !== this.filter) return;

    this.#page = page;
    this.dispatchEvent(new CustomEvent('page', { detail: page }));
    if (sought === this.#sought) this.#sought = null;
    const found = locate !== undefined && !this.#cursor.awaited;
    if (found) this.#kept = page.located ?? null;
    this.#chooseAwaited();
    this.#viewMoved();
    if (found) void this.updateComplete.then(() => this.#revealKept());
  }

  /** A row that the user has scrolled away from is not brought back. */
  #scrolled(): void {
    const { start, end } = this.#geometry().range(0);
    const isAway = this.#kept !== null && (this.#kept < start || this.#kept >= end);
    if (isAway && this.#scroller?.scrollTop !== this.#revealedAt) this.#kept = null;
    this.#viewMoved();
  }

  #viewMoved(): void {
    this.requestUpdate();
    const { start, end } = this.#geometry().range(DRAWN_MARGIN);
    if (start < end && !(this.#keyAt(start) && this.#keyAt(end - 1))) this.#refresher.now();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('selected') && this.selected !== null && !this.#cursor.awaited) {
      this.#sought = { db: this.db, name: this.selected };
      this.#refresher.now();
    }
    if (!changed.has('node') && !changed.has('db') && !changed.has('filter')) return;
    this.#kept = null;
    this.#cursor = { row: -1, awaited: false };
    this.#scroller?.scrollTo(0, 0);
    this.#refresher.now();
  }

  protected override render(): TemplateResult {
    const geometry = this.#geometry();
    const { start, end } = geometry.range(DRAWN_MARGIN);
    const rows = Array.from({ length: end - start }, (_, index) => start + index);
    const active = rows.find((row) => this.#keyAt(row)?.name === this.selected);
    return html`
      <div
        class="key-scroller"
        role="grid"
        tabindex="0"
        aria-label=${words().label}
        aria-rowcount=${this.#page.matched}
        aria-activedescendant=${ifDefined(active === undefined ? undefined : `key-row-${active}`)}
        ?hidden=${this.#page.matched === 0}
        @scroll=${this.#scrolled}
        @keydown=${this.#navigate}
      >
        <div
          role="rowgroup"
          style=${styleMap({ height: `${geometry.height}px`, '--columns': geometry.columns })}
        >
          ${rows.map((row) => this.#row(row, geometry))}
        </div>
      </div>
    `;
  }

  #row(row: number, geometry: ScrollGeometry): TemplateResult | null {
    const key = this.#keyAt(row);
    if (!key) return null;
    const { db, named, converted } = this.#touched;
    const selected = key.name === this.selected;
    const looks = {
      ghost: key.expired,
      touched: db === this.db && named.has(key.name),
      converted: db === this.db && converted.has(key.name),
    };
    const toggle = (): void => {
      this.#cursor = { row, awaited: false };
      this.#choose(selected ? null : key.name);
    };
    return html`
      <div
        id="key-row-${row}"
        class="key-row ${classMap(looks)}"
        role="row"
        aria-rowindex=${row + 1}
        aria-selected=${selected}
        style=${styleMap({ top: `${geometry.top(row)}px`, '--column': row % geometry.columns })}
        @click=${toggle}
      >
        ${keyCells(key)}
      </div>
    `;
  }

  #navigate(event: KeyboardEvent): void {
    if (event.key === 'Escape') return this.#choose(null);
    const { offset, keys, matched } = this.#page;
    const found = this.#cursor.awaited ? -1 : keys.findIndex(({ name }) => name === this.selected);
    const from = found < 0 ? this.#cursor.row : offset + found;
    const { screenful } = this.#geometry();
    const target = {
      ArrowUp: from - 1,
      ArrowLeft: from - 1,
      ArrowDown: from + 1,
      ArrowRight: from + 1,
      PageUp: from - screenful,
      PageDown: from + screenful,
      Home: 0,
      End: matched - 1,
      Enter: from,
    }[event.key];
    if (target === undefined) return;

    event.preventDefault();
    this.#cursor = { row: Math.max(0, Math.min(target, matched - 1)), awaited: true };
    this.#kept = this.#cursor.row;
    this.#sought = null;
    this.#revealKept();
    this.#chooseAwaited();
  }

  #revealKept(): void {
    if (this.#kept === null) return;
    this.#scroller?.scrollTo(0, this.#geometry().reveal(this.#kept));
    this.#revealedAt = this.#scroller?.scrollTop ?? 0;
  }

  #chooseAwaited(): void {
    const key = this.#cursor.awaited ? this.#keyAt(this.#cursor.row) : undefined;
    if (!key) return;
    this.#cursor.awaited = false;
    this.#choose(key.name);
  }

  #choose(name: string | null): void {
    this.dispatchEvent(new CustomEvent('choose', { detail: name }));
  }
}
