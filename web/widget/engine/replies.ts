import type { Step } from '../../core/types.js';

const MAX_STEPS_A_LINE = 50;
const MAX_STEPS = 2000;
const MAX_CHARACTERS = 1_000_000;

/** What one line of a script was answered. With a leading count, that is many steps. */
export interface LineReplies {
  line: number;
  steps: Step[];
  /** How many steps are left out before the last one kept. */
  omitted: number;
}

/** Gathers steps by their lines, and keeps no more of them than a page can show. */
export class Replies {
  readonly #lines = new Map<number, LineReplies>();
  #steps = 0;
  #characters = 0;

  add(steps: readonly Step[]): void {
    for (const step of steps) {
      const replies = this.#lines.get(step.line) ?? { line: step.line, steps: [], omitted: 0 };
      this.#lines.set(step.line, replies);
      const full = this.#steps >= MAX_STEPS || this.#characters >= MAX_CHARACTERS;
      if (full || replies.steps.length === MAX_STEPS_A_LINE) {
        replies.omitted += 1;
        // Where a counted line ended up matters more than its middle.
        if (replies.steps.pop()) replies.steps.push(step);
      } else {
        replies.steps.push(step);
        this.#steps += 1;
        this.#characters += step.text.length;
      }
    }
  }

  lines(): LineReplies[] {
    return [...this.#lines.values()];
  }
}
