import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import words from '#words/ui/lanes';
import { fill, lookUp } from '../../core/message.js';
import { printable } from '../console-text.js';
import { stepText } from '../directive-text.js';
import { exactClock, formatDuration } from '../format.js';
import { shownWord } from '../key-name.js';
import { formatCount } from '../language.js';
import { SessionView } from '../session-view.js';
import type { Act, MomentNote } from '../../worker/history/notes.js';
import { isNodeEvent, momentText } from '../moment-text.js';
import { chartOf, type Bar, type Cell } from './chart.js';
import './lanes.css';

/** Nearer to the right end than this, the view keeps to it. */
const FOLLOW_PX = 40;

function stateText({ kind, keys, node }: Bar): string {
  const { states } = words();
  const message = kind === 'waits' && keys.length > 0 ? states.waitsOn : states[kind];
  return fill(message, { keys: keys.map(shownWord).join(', ') + (node ? ` @${node}` : '') });
}

function actChip({ node, sourceLine, argv, reply, result, error, times, omitted }: Act): TemplateResult {
  // Quotes would make a repeat's `$i` read as plain text.
  const shown = argv.map(argv[0] === ':repeat' ? printable : shownWord);
  const command = argv.length > 0 ? shown.join(' ') : words().message;
  const answer = printable(stepText({ text: reply, result }).replace(/\s*\n\s*/g, ' '));
  return html`${omitted > 0 ? html`<small class="lane-fold">${words().folded({ count: formatCount(omitted) })}</small>` : nothing}
    <div class="lane-act ${error ? 'error' : ''}" title="${command}&#10;${answer}">
      ${node && html`<span class="badge">${node}</span>`} <bdi>${command}</bdi>
      <bdi class="reply">${answer}</bdi>
      ${sourceLine ? html`<small>${words().sourceLine({ line: sourceLine })}</small>` : nothing}
      ${times > 1 ? html`<small>${words().times({ count: formatCount(times) })}</small>` : nothing}
    </div>`;
}

/** Where it only goes on, its words are for screen readers alone. */
function barPiece(bar: Bar): TemplateResult {
  const { kind, command, begins, end } = bar;
  const text = end === 'expired' ? words().expired : `${command ? `${command}: ` : ''}${stateText(bar)}`;
  return html`<div class="lane-bar ${kind} ${begins ? 'begins' : ''} ${end ?? ''}" title=${text}>
    ${end === 'over' ? nothing : html`<span class=${begins || end ? '' : 'visually-hidden'}>${text}</span>`}
  </div>`;
}

function cellOf({ acts, bars, life }: Cell, note: MomentNote | undefined): TemplateResult {
  const death = html`<div class="lane-death"><span aria-hidden="true">✕</span> ${words().dies}</div>`;
  return html`<td class="${life} ${note && isNodeEvent(note) ? 'outage' : ''} ${note?.spanMs ? 'time' : ''}">
    <div class="lane-cell">
      <div>${acts.map(actChip)} ${life === 'dies' ? death : nothing}</div>
      ${bars.map(barPiece)}
    </div>
  </td>`;
}

function heading(note: MomentNote, index: number, columns: MomentNote[]): TemplateResult {
  const clock = exactClock(note.clockMs);
  if (isNodeEvent(note)) {
    const node = note.directive === ':heal' || note.directive === ':fault' ? null : note.node;
    return html`<th scope="col" class="outage" title=${momentText(note)}>
      ${lookUp(words().outages, note.directive ?? '')}${node && `: ${node}`}
    </th>`;
  }
  if (note.spanMs > 0) return html`<th scope="col" class="time">+${formatDuration(note.spanMs)}</th>`;
  if (note.kind !== 'line') return html`<th scope="col">${momentText(note)}</th>`;
  const before = columns[index - 1];
  const repeats = before?.clockMs === note.clockMs && before.spanMs === 0;
  return html`<th scope="col"><span class=${repeats ? 'visually-hidden' : ''}>${clock}</span></th>`;
}

function laneName(client: string, { life, bars }: Cell): TemplateResult {
  const states = [
    ...(life === 'alive' ? [] : [words().dead]),
    ...bars.filter(({ end }) => !end).map(stateText),
  ];
  return html`<th scope="row" title=${[shownWord(client), ...states].join('\n')}>
    <bdi>${shownWord(client)}</bdi> <small>${states.join(', ')}</small>
  </th>`;
}

/** A lane for each client. The axis keeps the order of events, since many share one instant of the lab's clock. */
@customElement('kv-lanes')
export class Lanes extends SessionView {
  /** How many moments to show, from the first. All that have passed, unless given. */
  @property({ attribute: false }) until: number | undefined;
  #follows = true;

  override connectedCallback(): void {
    super.connectedCallback();
    this.followStatus();
    this.whileConnected(this.session.on('rewind', () => (this.#follows = true)));
  }

  protected override updated(): void {
    const scroller = this.querySelector('.lanes-scroller');
    if (scroller && this.#follows) scroller.scrollLeft = scroller.scrollWidth;
  }

  #scrolled(event: Event): void {
    const { scrollLeft, scrollWidth, clientWidth } = event.target as HTMLElement;
    this.#follows = scrollWidth - scrollLeft - clientWidth < FOLLOW_PX;
  }

  protected override render(): TemplateResult {
    const { columns, lanes, omittedLanes } = chartOf(this.session.history.past.slice(0, this.until));
    if (lanes.length === 0) return html`<p class="lanes-empty">${words().empty}</p>`;
    const drawn = new Set<string>(
      lanes.flatMap(({ cells }) => cells.flatMap(({ bars }) => bars.map(({ kind }) => kind))),
    );
    const legend = Object.entries(words().legend).filter(([kind]) => drawn.has(kind));
    return html`
      <div
        class="lanes-scroller"
        tabindex="0"
        role="group"
        aria-label=${words().table}
        @scroll=${this.#scrolled}
      >
        <table>
          <tr>
            <th scope="col">${words().time} →</th>
            ${columns.map(heading)}
          </tr>
          ${lanes.map(
            ({ client, cells }) =>
              html`<tr>
                ${cells.slice(-1).map((last) => laneName(client, last))}
                ${cells.map((cell, index) => cellOf(cell, columns[index]))}
              </tr>`,
          )}
        </table>
      </div>
      <ul class="lanes-legend">
        ${legend.map(([kind, text]) => html`<li><i class="lane-bar ${kind}"></i>${text}</li>`)}
        ${omittedLanes > 0 ? html`<li>${words().omitted({ count: formatCount(omittedLanes) })}</li>` : nothing}
      </ul>
    `;
  }
}
