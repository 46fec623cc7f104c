import { html, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { formatCount, messages, plural } from '../../../ui/language.js';
import '../../../ui/plot/plot.js';
import type { Plot } from '../../../ui/plot/plot.js';
import { View } from '../../../ui/view.js';
import { formatMicros } from '../../../ui/format.js';
import { choice, estimate } from '../parts.js';
import { Runner } from '../runner.js';
import { sum } from '../scratch.js';
import { lanes } from './lanes.js';
import type { Chore, StallTimes } from './measure.js';
import { simulate, trafficFor, type Outcome, type Traffic } from './queue.js';

const TASKS = ['read', 'remove'] as const;
const SIZES = [10_000, 100_000, 1_000_000];
const SLOW_MICROS = 1000;
const PLOT_POINTS = 200;

const words = messages({
  en: {
    lead: 'One thread serves everybody. While it works through one big key, even the cheapest GET stands in a queue.',
    task: 'The big hash is',
    read: 'read',
    remove: 'deleted',
    size: 'Fields',
    held: (calls: number, longest: string, total: string) =>
      calls === 1
        ? `One call holds the thread for ${longest}.`
        : `${plural(calls, { one: 'call', many: 'calls' })}, the longest ${longest}; ${total} in all.`,
    p99: 'p99 of a GET',
    slowest: 'slowest GET',
    peak: 'longest queue',
    thread: 'thread',
    clients: 'some clients',
    chore: (name: string) => `busy with ${name}`,
    answered: 'GET answered',
    waiting: 'GET waits over 1 ms',
    queue: 'The queue, simulated',
    queueUnit: 'GETs waiting',
    time: 'time, ms',
    method: 'What is real here',
    real: (fields: number, get: string) =>
      `The commands really ran, on a scratch lab with a hash of ${formatCount(fields)} fields. Each one’s time is an estimate made from its counted work; a GET takes ${get}.`,
    simulated: (rate: number, duration: string, roundTrip: string) =>
      `The queue is a simulation: ${formatCount(rate)} GETs a second arrive evenly for ${duration} and are served in order. A cursor’s next call comes ${roundTrip} after the last reply. Latencies leave out the network.`,
    percentile:
      '99 GETs in 100 are no slower than p99. Over a longer time one stall may vanish from it, but not from the slowest GET.',
    background: 'UNLINK leaves the freeing to another thread, which is not drawn.',
  },
  ru: {
    lead: 'Всех обслуживает один поток. Пока он перебирает один большой ключ, даже самый дешёвый GET стоит в очереди.',
    task: 'Большой хеш',
    read: 'читают',
    remove: 'удаляют',
    size: 'Полей',
    held: (calls, longest, total) =>
      calls === 1
        ? `Один вызов занимает поток на ${longest}.`
        : `${plural(calls, { one: 'вызов', few: 'вызова', many: 'вызовов' })}, самый долгий ${longest}; в сумме ${total}.`,
    p99: 'p99 для GET',
    slowest: 'самый долгий GET',
    peak: 'пик очереди',
    thread: 'поток',
    clients: 'часть клиентов',
    chore: (name) => `занят ${name}`,
    answered: 'GET получил ответ',
    waiting: 'GET ждёт дольше 1 мс',
    queue: 'Очередь, симуляция',
    queueUnit: 'ожидающие GET',
    time: 'время, мс',
    method: 'Что здесь настоящее',
    real: (fields, get) =>
      `Команды действительно выполнены в отдельной лаборатории, на хеше из ${formatCount(fields)} полей. Время каждой — оценка по подсчитанной работе; GET занимает ${get}.`,
    simulated: (rate, duration, roundTrip) =>
      `Очередь — симуляция: в течение ${duration} равномерно приходит по ${formatCount(rate)} GET в секунду, и они обслуживаются по порядку. Следующий вызов курсора приходит через ${roundTrip} после ответа. Сеть в задержки не входит.`,
    percentile:
      '99 GET из 100 не медленнее p99. На долгом отрезке одна остановка может пропасть из p99, но не из самого долгого GET.',
    background: 'После UNLINK память освобождает другой поток; он не нарисован.',
  },
});

const most = (values: readonly number[]): number => values.reduce((a, b) => Math.max(a, b), 0);

/** Each point is the longest queue of its slice of time, so no peak is lost. */
function queuePlot(
  { queue }: Outcome,
  { duration }: Traffic,
  top: number,
  series: Pick<Plot['series'][0], 'label' | 'tone'>,
): Plot {
  const slice = queue.length / PLOT_POINTS;
  const points = Array.from({ length: PLOT_POINTS }, (_, index) => {
    const longest = most(queue.slice(index * slice, (index + 1) * slice));
    return [(index * duration) / PLOT_POINTS, longest] as const;
  });
  const format = (micros: number): string => formatCount(micros / 1000);
  return {
    title: words().queue,
    x: { label: words().time, range: [0, duration], format },
    y: { label: words().queueUnit, range: [0, Math.max(top * 1.1, 10)] },
    series: [{ ...series, points, filled: true, stepped: true }],
    height: 130,
  };
}

function side(
  { line, micros }: Chore,
  outcome: Outcome,
  traffic: Traffic,
  top: number,
  tone: 'danger' | 'ok',
): TemplateResult {
  const say = words();
  const [name = ''] = line.split(' ');
  const figure = (term: string, value: string): TemplateResult =>
    html`<div>
      <dt>${term}</dt>
      <dd class="figure">${value}</dd>
    </div>`;
  return html`<div class="experiment-card ${tone}">
    <h3><code>${line}</code></h3>
    <p class="muted">${say.held(micros.length, estimate(most(micros)), estimate(sum(micros)))}</p>
    <dl class="stall-figures">
      ${figure(say.p99, estimate(outcome.p99))} ${figure(say.slowest, estimate(outcome.slowest))}
      ${figure(say.peak, formatCount(most(outcome.queue)))}
    </dl>
    <div class="stall-lanes" aria-hidden="true">
      <span>${say.thread}</span><span>${say.clients}</span>${lanes(outcome, traffic.duration, SLOW_MICROS)}
      <p>
        <span><i class="chore"></i>${say.chore(name)}</span>
        <span><i class="answered"></i>${say.answered}</span>
        <span><i class="waiting"></i>${say.waiting}</span>
      </p>
    </div>
    <kv-plot .plot=${queuePlot(outcome, traffic, top, { label: name, tone })}></kv-plot>
  </div>`;
}

/** What one command on a big key does to everybody else, beside the gentle way to do the same. */
@customElement('kv-stall')
export class Stall extends View {
  @state() private task: (typeof TASKS)[number] = 'read';
  #fields = 1_000_000;
  readonly #runner = new Runner<'stall'>(this, 'stall', () => [this.#fields]);

  protected override render(): TemplateResult {
    const { result } = this.#runner;
    const resize = (fields: number): void => {
      this.#fields = fields;
      this.#runner.start();
    };
    return html`
      <p class="experiment-verdict">${words().lead}</p>
      <div class="experiment-controls">
        ${choice(
          words().task,
          TASKS,
          this.task,
          (task) => words()[task],
          (task) => (this.task = task),
        )}
        ${choice(words().size, SIZES, this.#fields, formatCount, resize)}
      </div>
      ${this.#runner.status()} ${result && this.#sides(result)}
    `;
  }

  #sides(times: StallTimes): TemplateResult {
    const say = words();
    const [blocking, gentle] = times[this.task];
    const traffic = trafficFor(times.getMicros, [blocking.micros, gentle.micros]);
    const [stalled, smooth] = [simulate(traffic, blocking.micros), simulate(traffic, gentle.micros)];
    const top = most([...stalled.queue, ...smooth.queue]);
    return html`
      <div class="experiment-columns">
        ${side(blocking, stalled, traffic, top, 'danger')} ${side(gentle, smooth, traffic, top, 'ok')}
      </div>
      <div class="experiment-method">
        <h3>${say.method}</h3>
        <ul>
          <li>
            ${say.real(times.fields, estimate(times.getMicros))}
            ${this.task === 'remove' ? say.background : ''}
          </li>
          <li>
            ${say.simulated(traffic.getsPerSecond, formatMicros(traffic.duration), formatMicros(traffic.roundTrip))}
          </li>
          <li>${say.percentile}</li>
        </ul>
      </div>
    `;
  }
}
