import { wrap, type ProxyMarked, type Remote } from 'comlink';
import type { LabHost } from './lab-host.js';

/** One worker. Any fault in it is final, since the engine may have stopped halfway through a change. */
export class Connection {
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  readonly #host = wrap<() => LabHost & ProxyMarked>(this.#worker)();
  #failed = false;

  constructor(private readonly onFailure: (cause: string) => void) {
    // The event of a script that could not be fetched has no message.
    this.#worker.addEventListener('error', (event) => {
      event.preventDefault();
      this.#fail(event.message || 'The worker’s script could not be loaded.');
    });
  }

  /** After a failure no call settles: the page has been told once, and its views keep what they last showed. */
  ask<T>(question: (host: Remote<LabHost>) => Promise<T>): Promise<T> {
    return new Promise((resolve) => {
      if (this.#failed) return;
      this.#host.then(question).then(resolve, (error: Error) => this.#fail(error.message));
    });
  }

  #fail(cause: string): void {
    if (this.#failed) return;
    this.#failed = true;
    this.#worker.terminate();
    this.onFailure(cause);
  }
}
