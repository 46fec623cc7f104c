import type { RunProgress } from '../core/engine-types.js';
import type { ScriptRun } from '../core/engine.js';
import { hasEnded } from './protocol.js';

const MAX_BURST_COMMANDS = 2000;
const BURST_MS = 8;

/** A script in the worker, which runs in bursts short enough for the page's questions to be answered between. */
export class Job {
  #state: RunProgress['state'] = 'running';
  /** How many more statements it may finish. */
  #allowance: number;
  #burst = 1;

  constructor(
    readonly id: number,
    private readonly script: ScriptRun,
    stepping: boolean,
  ) {
    this.#allowance = stepping ? 0 : Infinity;
  }

  get executing(): boolean {
    return this.#state === 'running' && !this.held;
  }

  get waiting(): boolean {
    return this.#state === 'waiting';
  }

  get held(): boolean {
    return this.#allowance === 0;
  }

  allow(statements: number): void {
    this.#allowance += statements;
  }

  /** Runs one burst. Null if the job was waiting and still is, with nothing to tell. */
  resume(): { progress: RunProgress; stepped: boolean } | null {
    const wasWaiting = this.waiting;
    const started = performance.now();
    const progress = this.script.resume({ statements: 1, commands: this.#burst });
    this.#state = progress.state;
    this.#burst = progress.repeat ? this.#nextBurst(performance.now() - started) : 1;
    if (wasWaiting && this.waiting && progress.steps.length === 0) return null;

    const statementEnded = !this.waiting && !progress.repeat && !hasEnded(progress);
    if (statementEnded) this.#allowance -= 1;
    return { progress, stepped: statementEnded && this.#allowance !== Infinity };
  }

  cancel(): RunProgress {
    this.#state = 'done';
    return this.script.cancel();
  }

  /** A repeated command may take a microsecond or a second, so each statement finds its own burst. */
  #nextBurst(elapsedMs: number): number {
    return elapsedMs < BURST_MS ? Math.min(this.#burst * 2, MAX_BURST_COMMANDS) : Math.ceil(this.#burst / 2);
  }
}
