import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import words from '#words/widget/panels';
import type { LabStatus } from '../../core/engine-types.js';
import type { Picture } from '../../core/picture-types.js';
import { keyName } from '../../ui/key-name.js';
import { Refresher } from '../../ui/refresher.js';
import { View } from '../../ui/view.js';
import { Lazy } from '../lazy.js';
import type { Lab, Member, Result } from '../lab.js';
import type { Options } from '../script-view.js';
import { clock, clockReading, elapsedIn } from './clock.js';
import { allKeys, keyTable, namedKeys, type KeyRows } from './keys.js';
import { isSameKey, needsOf, type KeyPlace } from './needs.js';
import './panels.css';

const NO_KEYS: KeyRows = { rows: [], omitted: 0 };

/** What was last read from the lab. */
interface Reading {
  keys: KeyRows;
  pictured?: { place: KeyPlace; picture: Picture } | undefined;
  elapsedMs: number;
  /** The widget's result at that time. */
  result?: Result | undefined;
}

/** The views of a widget's lab: those that its author has named, and those that its run needs. */
@customElement('kvlab-panel-set')
export class PanelSet extends View {
  @property({ attribute: false }) options!: Options;
  @property({ attribute: false }) lab!: Lab;
  @property({ attribute: false }) member!: Member;
  @property({ attribute: false }) status: LabStatus | undefined;
  @property({ attribute: false }) result: Result | undefined;
  @property({ attribute: false }) speed = 0;
  @state() private reading: Reading = { keys: NO_KEYS, elapsedMs: 0 };
  /** The reader's choice, until the next run. */
  @state() private chosenKey: KeyPlace | undefined;
  #needs = needsOf(undefined, undefined);
  #refresher = new Refresher(() => this.#load());
  readonly #pictures = new Lazy(this, () => import('../../ui/pictures/picture.js'));
  readonly #lanes = new Lazy(this, () => import('../../ui/lanes/lanes.js'));
  readonly #nodes = new Lazy(this, () => import('../../ui/nodes/nodes.js'));

  protected override willUpdate(changed: PropertyValues): void {
    if (changed.has('result')) {
      this.chosenKey = undefined;
      this.#needs = needsOf(this.result, this.status, this.speed);
    }
    // A query of a lab that has died is never answered.
    if (changed.has('status') && !this.status) this.#refresher = new Refresher(() => this.#load());
    if (['result', 'chosenKey', 'options'].some((name) => changed.has(name))) this.#refresher.now();
    else if (changed.has('status')) this.#refresher.soon();
  }

  /** Those that the author has asked for, or a lesson's text points at. */
  get #names(): string[] {
    return [...this.options.panels, ...(this.options.mentionedPanels ?? [])];
  }

  /** Once another widget has run, the lab would contradict this one's replies. Only an author's panels follow it then. */
  get #isFrozen(): boolean {
    return this.options.panels.length === 0 && this.lab.isSuperseded(this.member);
  }

  async #load(): Promise<void> {
    if (this.#isFrozen) return;
    const { result } = this;
    const { session } = this.lab;
    const [listed, hasPicture] = [this.#names.includes('keys'), this.#names.includes('picture')];
    const keys = !session
      ? NO_KEYS
      : await (listed ? allKeys(session) : namedKeys(session, this.#needs.timedKeys));
    const place =
      hasPicture && session && (this.chosenKey ?? this.#needs.lastKey ?? (await allKeys(session)).rows[0]);
    const pictured = place
      ? {
          place,
          picture: await session.query('picture', { key: place.name, node: place.node, db: place.db }),
        }
      : undefined;
    // Another widget may have begun to run meanwhile.
    if (!this.#isFrozen) this.reading = { keys, pictured, elapsedMs: elapsedIn(this.lab), result };
  }

  protected override render(): unknown {
    const { lab, member, result, reading } = this;
    const [needs, names, isFrozen] = [this.#needs, this.#names, this.#isFrozen];
    const isStale = lab.isStale(member);
    // A widget that ran on the way to another was read too late, if at all.
    const isKept = isFrozen && !isStale && reading.result === result && result?.occasion !== 'for-later';
    const wants = (name: string, needed: boolean): boolean =>
      this.options.panels.includes(name) ||
      ((isKept || !lab.isSuperseded(member)) && (needed || names.includes(name)));
    const panel = (
      name: 'clock' | 'keys' | 'lanes' | 'nodes' | 'picture',
      content: unknown,
    ): TemplateResult =>
      html`<div class="panel ${name}" part=${name} role="group" aria-label=${words()[name]}>
        <span class="pane-title" aria-hidden="true">${words()[name]}</span>
        ${isFrozen && name !== 'lanes' ? html`<span class="muted frozen">${words().frozen}</span>` : nothing}
        ${content}
      </div>`;
    const chooser = names.includes('picture') && !isFrozen ? this.#chooser : undefined;
    return [
      wants('clock', needs.clock)
        ? panel('clock', isFrozen ? clockReading(reading.elapsedMs) : clock(lab, member))
        : nothing,
      wants('keys', needs.timedKeys.length > 0) ? panel('keys', keyTable(reading.keys, chooser)) : nothing,
      wants('lanes', false) || (needs.lanes && !isStale) ? panel('lanes', this.#lanesView()) : nothing,
      // It shows the lab as it is, so it goes once another widget has run.
      wants('nodes', needs.nodes) && !isFrozen ? panel('nodes', this.#nodesView()) : nothing,
      wants('picture', false) ? panel('picture', this.#picture()) : nothing,
    ];
  }

  readonly #chooser = (place: KeyPlace): TemplateResult =>
    html`<button
      class="quiet"
      aria-pressed=${Boolean(this.reading.pictured && isSameKey(place, this.reading.pictured.place))}
      @click=${() => (this.chosenKey = place)}
    >
      ${keyName(place.name)}
    </button>`;

  #lanesView(): unknown {
    const { lab, result } = this;
    if (!lab.session || !result) return html`<span class="muted">${words().noLanes}</span>`;
    const until = lab.isStale(this.member) ? undefined : lab.momentsFor(result);
    return this.#lanes.show(() => html`<kv-lanes .session=${lab.session} .until=${until}></kv-lanes>`);
  }

  #nodesView(): unknown {
    const { session } = this.lab;
    if (!session) return html`<span class="muted">${words().noNodes}</span>`;
    return this.#nodes.show(() => keyed(session, html`<kv-nodes .session=${session}></kv-nodes>`));
  }

  #picture(): unknown {
    const picture = this.reading.pictured?.picture;
    if (!picture) return html`<span class="muted">${this.result ? words().noKeys : words().noPicture}</span>`;
    return this.#pictures.show(
      () =>
        html`${picture.key && keyName(picture.key.name)}
          ${picture.form && html`<span class="badge">${picture.form}</span>`}
          <kv-picture .picture=${picture}></kv-picture>`,
      words().notLoaded,
    );
  }
}
