import { wrap, type ProxyMarked, type Remote } from 'comlink';
import type { LabHost } from './lab-host.js';

export type Question<T> = (host: Remote<LabHost>) => Promise<T>;

/** One worker. Any fault in it is final, since the engine may have stopped halfway through a change. */
export class Connection {
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  readonly #host = wrap<() => LabHost & ProxyMarked>(this.#worker)();
  readonly #unanswered = new Set<(answer: null) => void>();
  #failed = false;

  constructor(private readonly onFailure: (cause: string) => void) {
    // The event of a script that could not be fetched has no message.
    this.#worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.#fail(event.message || 'The worker’s script could not be loaded.');
    });
  }

  /** Null if the worker fails before it answers. */
  ask<T>(question: Question<T>): Promise<{ answer: T } | null> {
    return new Promise((resolve) => {
      if (this.#failed) return resolve(null);
      this.#unanswered.add(resolve);
      this.#host.then(question).then(
        (answer) => {
          this.#unanswered.delete(resolve);
          resolve({ answer });
        },
        (error: Error) => this.#fail(error.message),
      );
    });
  }

  #fail(cause: string): void {
    if (this.#failed) return;
    this.#failed = true;
    this.#worker.terminate();
    this.onFailure(cause);
    for (const settle of this.#unanswered) settle(null);
  }
}
