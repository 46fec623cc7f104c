/** The clock of a run, in milliseconds since it began, and what is due on it. */
import TinyQueue from 'tinyqueue';

export interface Timer {
  readonly at: number;
  /** Null once it is cancelled. */
  action: (() => void) | null;
}

export class Timeline {
  now = 0;
  readonly #due = new TinyQueue<Timer & { order: number }>([], (a, b) => a.at - b.at || a.order - b.order);
  #made = 0;

  /** Actions that are due together run in the order in which they were set. */
  at(moment: number, action: () => void): Timer {
    const timer = { at: moment, order: this.#made++, action };
    this.#due.push(timer);
    return timer;
  }

  after(delay: number, action: () => void): Timer {
    return this.at(this.now + delay, action);
  }

  /** Infinity if nothing is due. */
  get next(): number {
    while (this.#due.peek()?.action === null) this.#due.pop();
    return this.#due.peek()?.at ?? Infinity;
  }

  /** Runs what `next` has found. */
  fire(): void {
    const { at, action } = this.#due.pop()!;
    this.now = Math.max(this.now, at);
    action?.();
  }
}
