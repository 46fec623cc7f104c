import type { RunProgress } from '../core/engine-types.js';
import type { Connection } from './connection.js';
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
    private readonly connection: Connection,
  ) {
    this.finished = new Promise((resolve) => (this.#finish = resolve));
    this.progress = {
      steps: [],
      state: 'running',
      client: request.client ?? 'main',
      nextLine: 1,
      repeat: null,
    };
    void connection.ask((host) => host.start(id, request));
  }

  step(): Promise<RunProgress> {
    if (hasEnded(this.progress)) return this.finished;
    void this.connection.ask((host) => host.allow(this.id, 1));
    return new Promise((resolve) => this.#steps.push(resolve));
  }

  proceed(): void {
    void this.connection.ask((host) => host.allow(this.id, Infinity));
  }

  cancel(): void {
    void this.connection.ask((host) => host.cancel(this.id));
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
}
