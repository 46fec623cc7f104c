/** A program's measures, as a table and as plots. */
import { html, nothing, type TemplateResult } from 'lit';
import words from '#words/ui/program';
import type { Measure, Summary } from '../../core/program/measures.js';
import type { ProgramResult } from '../../core/program/result.js';
import { formatCount } from '../language.js';
import '../plot/plot.js';
import type { Plot, Series } from '../plot/plot.js';

const PLOT_HEIGHT = 130;
/** Fewer points make no curve. */
const LEAST_PLOTTED = 20;

const figure = (value: number): string => formatCount(Number(value.toPrecision(3)));

function row({ name, kind, count, perSecond, errors, p50, p95, p99 }: Measure): TemplateResult {
  const shown = (value: number): string =>
    kind === 'event' ? '' : kind === 'value' ? figure(value) : words().ms({ ms: figure(value) });
  return html`<tr>
    <th scope="row">${name}</th>
    <td>
      ${formatCount(count)}${errors > 0 ? html` <span class="failed">${words().failed({ count: formatCount(errors) })}</span>` : nothing}
    </td>
    <td>${figure(perSecond)}</td>
    ${[p50, p95, p99].map((value) => html`<td>${shown(value)}</td>`)}
  </tr>`;
}

/** A stretch in which nothing ended has a rate, but no percentile. */
function seriesOf({ series }: Measure, field: keyof Summary, label: string): Series {
  const known = series.filter(({ count }) => field === 'perSecond' || count > 0);
  return { label, points: known.map((stretch) => [stretch.at / 1000, stretch[field]]) };
}

function plotsOf({ measures, database, marks, elapsedMs }: ProgramResult): Plot[] {
  const { plots } = words();
  const plot = (title: string, label: string, series: Series[]): Plot => ({
    title,
    x: { label: plots.seconds, format: figure, range: [0, elapsedMs / 1000] },
    y: { label, format: figure },
    series,
    marks: marks.map(({ at, text }) => ({ x: at / 1000, label: text })),
    height: PLOT_HEIGHT,
  });
  const frequent = measures.filter(({ count }) => count >= LEAST_PLOTTED);
  const spreads = frequent.filter(({ kind }) => kind !== 'event');
  const rates = frequent
    .filter(({ kind }) => kind !== 'value')
    .map((each) => seriesOf(each, 'perSecond', each.name));
  return [
    ...spreads.map((each) =>
      plot(each.name, each.kind === 'duration' ? plots.milliseconds : '', [
        seriesOf(each, 'p50', 'p50'),
        seriesOf(each, 'p95', 'p95'),
      ]),
    ),
    ...(database?.queue
      ? [
          plot(plots.queue, plots.calls, [
            { ...seriesOf(database.queue, 'max', plots.longest), tone: 'warn', filled: true },
          ]),
        ]
      : []),
    ...(rates.length > 0 ? [plot(plots.rates, plots.perSecond, rates)] : []),
  ];
}

export function figures(result: ProgramResult): unknown {
  const { measures, database } = result;
  const { columns } = words();
  const table = html`<div class="measures" tabindex="0" role="group" aria-label=${columns.name}>
    <table>
      <tr>
        ${[columns.name, columns.count, columns.perSecond, 'p50', 'p95', 'p99'].map((name) => html`<th scope="col">${name}</th>`)}
      </tr>
      ${measures.map(row)}
    </table>
  </div>`;
  const load =
    database &&
    words().database({
      reads: formatCount(database.reads),
      writes: formatCount(database.writes),
      queue: formatCount(database.longestQueue),
    });
  return html`${measures.length > 0 ? table : nothing} ${load ? html`<p>${load}</p>` : nothing}
  ${plotsOf(result).map((plot) => html`<kv-plot .plot=${plot}></kv-plot>`)}
  ${measures.length > 0 ? html`<p class="muted note">${words().model}</p>` : nothing}`;
}
