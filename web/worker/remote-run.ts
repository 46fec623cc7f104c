import type { RunProgress } from '../core/engine-types.js';
import { hasEnded } from './protocol.js';
import type { Run, RunRequest } from './session.js';

type Settle = (progress: RunProgress) => void;

export interface RunControls {
  allow(statements: number): void;
  cancel(): void;
}

/** The page's handle on a script in the worker. */
export class RemoteRun implements Run {
  readonly finished: Promise<RunProgress>;
  /** The newest report. */
  progress: RunProgress;
  /** `cancel` has been called. */
  cancelling = false;
  cancelled = false;
  readonly #steps: Settle[] = [];
  #finish!: Settle;

  constructor(
    readonly request: RunRequest,
    private readonly controls: RunControls,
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
    this.cancelling = true;
    this.controls.cancel();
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
    this.controls.allow(statements);
  }
}
