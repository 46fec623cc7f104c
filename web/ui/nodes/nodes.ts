import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import words from '#words/ui/nodes';
import type { NodeReport, NodeStatus } from '../../core/engine-types.js';
import { formatBytes, formatDuration, signedDuration } from '../format.js';
import { keyName, shownWord } from '../key-name.js';
import { formatCount, language } from '../language.js';
import { Refresher } from '../refresher.js';
import { SessionView } from '../session-view.js';
import './nodes.css';

type Node = NodeStatus & NodeReport['nodes'][number];
type Totals = Record<'keys' | 'bytes', number>;

const SLOTS = 16_384;
const LISTED = 3;
/** With fewer keys than this, any one of them is a large share. */
const ENOUGH_KEYS = 10;

const percent = (share: number): string => share.toLocaleString(language(), { style: 'percent' });
/** Neighbours differ by the golden angle, however many there are. */
const colourOf = (shard: number): string => `--hue: ${(215 + 137.5 * shard) % 360}`;
const nameOf = (shard: number): string => `n${shard + 1}`;

/** `biggest` is the part of `value` that one key has. */
function shareRow(name: string, text: string, value: number, total: number, biggest = 0): TemplateResult {
  const share = value / Math.max(total, 1);
  return html`<dt>${name}</dt>
    <dd>
      <span class="node-bar" .style=${`--part: ${share}; --biggest: ${biggest / Math.max(total, 1)}`}></span>
      <span>${text} · ${percent(share)}</span>
    </dd>`;
}

function slotBar({ ranges, moves }: NodeReport): TemplateResult {
  const piece = ({ first, last, shard }: NodeReport['ranges'][number]): TemplateResult =>
    html`<span
      title="${nameOf(shard)}: ${first}–${last}"
      .style=${`${colourOf(shard)}; flex-grow: ${last - first + 1}`}
      >${last - first > SLOTS / 20 ? nameOf(shard) : nothing}</span
    >`;
  return html`<div class="slot-bar" aria-hidden="true">
      ${ranges.map(piece)}
      ${moves.map(({ slot }) => html`<i .style=${`left: ${(100 * slot) / SLOTS}%`}></i>`)}
    </div>
    ${moves
      .slice(0, LISTED)
      .map(
        ({ slot, from, to, left }) =>
          html`<p class="nodes-remark">
            ${words().moving({ slot: String(slot), from: nameOf(from), to: nameOf(to), left })}
          </p>`,
      )}`;
}

function slotsText({ ranges }: NodeReport, shard: number): string {
  const own = ranges.filter((range) => range.shard === shard);
  const listed = own.slice(0, LISTED).map(({ first, last }) => (first === last ? first : `${first}–${last}`));
  return own.length === 0
    ? ''
    : words().slots({ ranges: listed.join(', ') + (own.length > LISTED ? '…' : '') });
}

function heading(node: Node, isCurrent: boolean, slots: string): TemplateResult {
  const troubles = [
    node.refuses && words().down,
    node.isCutOff && words().cutOff,
    node.skewMs !== 0 && words().skew({ duration: signedDuration(node.skewMs) }),
  ].filter(Boolean);
  return html`<p class="node-heading">
    <strong>${node.name}</strong> <span class="muted">${slots || words().roles[node.role]}</span>
    ${troubles.map((text) => html`<span class="badge trouble">${text}</span>`)}
    ${isCurrent ? html`<span class="badge">${words().current}</span>` : nothing}
  </p>`;
}

function holdings({ keys, bytes, biggest }: Node, totals: Totals): TemplateResult {
  const listed = biggest.slice(0, LISTED).map(
    (key) =>
      html`<li>
        ${keyName(key.name)}
        <span class="muted">${words().slot({ slot: key.slot })}</span>
        <span>${formatBytes(key.bytes)}</span>
      </li>`,
  );
  return html`<dl>
      ${shareRow(words().keys, formatCount(keys), keys, totals.keys)}
      ${shareRow(words().bytes, formatBytes(bytes), bytes, totals.bytes, biggest[0]?.bytes)}
    </dl>
    ${
      listed.length > 0
        ? html`<ul aria-label=${words().biggest}>
            ${listed}
          </ul>`
        : nothing
    }`;
}

function keysOf({ keys, biggest }: Node): TemplateResult {
  const names = biggest.slice(0, LISTED).map(({ name }) => keyName(name));
  return html`<p class="node-keys">
    <span class="muted">${words().keyCount({ count: keys })}</span> ${names}
    ${keys > names.length ? '…' : nothing}
  </p>`;
}

/** The way from a primary to its replica, with the writes that are on it. */
function link({ behind, inFlight: { lost: count, firstLost }, ...replica }: Node, primary: Node): unknown {
  if (!behind) return nothing;
  const isBroken = replica.isStopped || replica.isCutOff || primary.isCutOff;
  const writes = firstLost
    .slice(0, LISTED)
    .map(
      ({ words: sent, isCut }) =>
        html`<li><code>${sent.map(shownWord).join(' ')}${isCut ? '…' : ''}</code></li>`,
    );
  return html`<div class="node-link ${isBroken ? 'broken' : ''}">
    <p class="muted">
      ${isBroken ? words().noLink : words().lag({ duration: formatDuration(behind.lagMs) })} ·
      ${count > 0 ? words().inFlight({ count }) : words().caughtUp}
    </p>
    ${
      count > 0
        ? html`<ul>
            ${writes}${count > LISTED ? html`<li>…</li>` : nothing}
          </ul>`
        : nothing
    }
  </div>`;
}

/** The lab's nodes: their slots, their keys, their troubles, and the writes on the way between them. */
@customElement('kv-nodes')
export class NodesView extends SessionView {
  @state() private report: NodeReport = { nodes: [], ranges: [], moves: [] };
  readonly #refresher = new Refresher(async () => void (this.report = await this.session.query('nodes')));

  override connectedCallback(): void {
    super.connectedCallback();
    // A report walks every key, so a clock that merely ticks does not ask for one.
    let seen = '';
    this.followStatus(() => {
      const { history, status } = this.session;
      const state = JSON.stringify([history.revision, status.memory.used, status.nodes]);
      if (state !== seen) this.#refresher.soon();
      seen = state;
    });
    this.#refresher.now();
  }

  protected override render(): TemplateResult {
    const { report } = this;
    const { status } = this.session;
    const nodes = status.nodes.flatMap((node) => {
      const held = report.nodes.find(({ name }) => name === node.name);
      return held ? { ...node, ...held } : [];
    });
    const primaries = nodes.filter(({ role }) => role === 'primary').sort((a, b) => a.shard - b.shard);
    const sum = (field: keyof Totals): number => primaries.reduce((total, node) => total + node[field], 0);
    const totals = { keys: sum('keys'), bytes: sum('bytes') };
    const [heaviest] = primaries.flatMap(({ biggest }) => biggest).sort((a, b) => b.bytes - a.bytes);
    const isSharded = status.cluster && primaries.length > 1;
    const lopsided =
      isSharded && heaviest && totals.keys >= ENOUGH_KEYS && heaviest.bytes > totals.bytes / primaries.length;
    const card = (node: Node): TemplateResult =>
      html`<div
        class="node-card ${node.role} ${node.refuses ? 'down' : ''}"
        role="group"
        aria-label=${node.name}
      >
        ${heading(node, nodes.length > 1 && node.name === status.node, node.role === 'primary' ? slotsText(report, node.shard) : '')}
        ${node.role === 'primary' && isSharded ? holdings(node, totals) : keysOf(node)}
      </div>`;
    const column = (primary: Node): TemplateResult => {
      const second = nodes.find(({ shard, role }) => shard === primary.shard && role !== 'primary');
      return html`<div class="shard" .style=${colourOf(primary.shard)}>
        ${card(primary)} ${second && [link(second, primary), card(second)]}
      </div>`;
    };
    return html`<div class="dock-scroller nodes" tabindex="0">
      <p class="muted">
        <strong>${words().model}</strong> ${nodes.length > 1 ? words().about : words().alone}
      </p>
      ${status.cluster ? slotBar(report) : nothing}
      <div class="shards">${primaries.map(column)}</div>
      ${status.faults > 0 ? html`<p class="nodes-remark">${words().faults({ count: status.faults })}</p>` : nothing}
      ${lopsided ? html`<p class="nodes-remark">${words().lopsided({ key: shownWord(heaviest.name), share: percent(heaviest.bytes / totals.bytes) })}</p>` : nothing}
    </div>`;
  }
}
