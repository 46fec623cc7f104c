import { proxy, wrap } from 'comlink';
import { html, nothing, type ReactiveController, type ReactiveControllerHost } from 'lit';
import { messages } from '../../ui/language.js';
import type { Experiments, RunExperiment } from './worker.js';

const words = messages({
  en: {
    running: 'Running the commands on a scratch lab…',
    cancel: 'Cancel',
    cancelled: 'Cancelled.',
    failed: 'The experiment could not finish.',
    again: 'Start again',
  },
  ru: {
    running: 'Команды выполняются в отдельной лаборатории…',
    cancel: 'Отменить',
    cancelled: 'Отменено.',
    failed: 'Не удалось довести опыт до конца.',
    again: 'Начать заново',
  },
});

type ArgsOf<Name extends keyof Experiments> =
  Parameters<Experiments[Name]> extends [unknown, ...infer Args] ? Args : never;

/** Runs a view's experiment in a worker. Ending the worker both cancels it and gives all of its memory back. */
export class Runner<Name extends keyof Experiments> implements ReactiveController {
  /** Partial until `done`. */
  result: ReturnType<Experiments[Name]> | null = null;
  done = false;
  #worker: Worker | null = null;
  #fraction = 0;
  #failure: string | null = null;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly name: Name,
    private readonly args: () => ArgsOf<Name>,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    if (!this.done) this.start();
  }

  hostDisconnected(): void {
    this.#stop();
  }

  start(): void {
    this.#stop();
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    this.#worker = worker;
    this.result = this.#failure = null;
    this.done = false;
    this.#fraction = 0;
    // Reports come by a channel of their own, so one may arrive after the end.
    const report = (fraction: number, result?: unknown): void => {
      if (this.#worker !== worker) return;
      this.#fraction = fraction;
      this.result = (result as typeof this.result) ?? this.result;
      this.host.requestUpdate();
    };
    const end = (failure: string | null): void => {
      if (this.#worker !== worker) return;
      this.#failure = failure;
      this.done = failure === null;
      this.#stop();
    };
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      end(event.message || 'The worker’s script could not be loaded.');
    });
    wrap<RunExperiment>(worker)(this.name, this.args(), proxy(report)).then(
      (result) => {
        report(1, result);
        end(null);
      },
      (error: Error) => end(error.message),
    );
  }

  /** Progress and its button, or why there is no result. */
  status(): unknown {
    if (this.done) return nothing;
    const running = this.#worker !== null;
    const ending = this.#failure === null ? words().cancelled : words().failed;
    return html`<div class="experiment-status">
      <p role="status">${running ? words().running : ending} <code lang="en">${this.#failure}</code></p>
      <progress aria-label=${words().running} value=${this.#fraction} ?hidden=${!running}></progress>
      <button @click=${() => (running ? this.#stop() : this.start())}>
        ${running ? words().cancel : words().again}
      </button>
    </div>`;
  }

  #stop(): void {
    this.#worker?.terminate();
    this.#worker = null;
    this.host.requestUpdate();
  }
}
