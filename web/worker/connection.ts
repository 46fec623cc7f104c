import { wrap, type ProxyMarked, type Remote } from 'comlink';
import type { LabHost } from './lab-host.js';

export type Question<T> = (host: Remote<LabHost>) => Promise<T>;

/** One worker. Any fault in it is final, since the engine may have stopped halfway through a change. */
export class Connection {
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  readonly #host = wrap<() => LabHost & ProxyMarked>(this.#worker)();
  readonly #unanswered = new Set<(answer: null) => void>();
  #closed = false;

  constructor(private readonly onFailure: (cause: string) => void) {
    // The event of a script that could not be fetched has no message.
    this.#worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.#fail(event.message || 'The worker’s script could not be loaded.');
    });
  }

  /** Null if the worker ends before it answers. */
  ask<T>(question: Question<T>): Promise<{ answer: T } | null> {
    return new Promise((resolve) => {
      if (this.#closed) return resolve(null);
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

  /** Ends the worker, whatever it is doing. */
  close(): void {
    this.#closed = true;
    this.#worker.terminate();
    for (const settle of this.#unanswered) settle(null);
  }

  #fail(cause: string): void {
    if (this.#closed) return;
    this.close();
    this.onFailure(cause);
  }
}
