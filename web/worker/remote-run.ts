import type { RunProgress } from '../core/engine-types.js';
import type { Question } from './connection.js';
import { hasEnded } from './protocol.js';
import type { Run, RunRequest } from './session.js';

type Settle = (progress: RunProgress) => void;

/** The page's handle on a script in the worker. */
export class RemoteRun implements Run {
  readonly finished: Promise<RunProgress>;
  /** The newest report. */
  progress: RunProgress;
  readonly #steps: Settle[] = [];
  #finish!: Settle;

  constructor(
    private readonly id: number,
    readonly request: RunRequest,
    private readonly give: (order: Question<void>) => void,
    public recalled = false,
  ) {
    this.finished = new Promise((resolve) => (this.#finish = resolve));
    this.progress = {
      steps: [],
      state: 'running',
      client: request.client ?? 'main',
      nextLine: 1,
      repeat: null,
    };
  }

  step(): Promise<RunProgress> {
    if (hasEnded(this.progress)) return this.finished;
    this.#allow(1);
    return new Promise((resolve) => this.#steps.push(resolve));
  }

  proceed(): void {
    this.#allow(Infinity);
  }

  cancel(): void {
    this.give((host) => host.cancel(this.id));
  }

  report(progress: RunProgress): void {
    this.progress = progress;
    if (!hasEnded(progress)) return;
    for (const settle of this.#steps.splice(0)) settle(progress);
    this.#finish(progress);
  }

  endStep(): void {
    this.#steps.shift()?.(this.progress);
  }

  #allow(statements: number): void {
    this.recalled = false;
    this.give((host) => host.allow(this.id, statements));
  }
}
