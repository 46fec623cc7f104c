import { clearLine, type Interface } from 'node:readline';

export const dim = (text: string): string => (process.stdout.hasColors() ? `\x1b[2m${text}\x1b[0m` : text);
const cursorLeft = (cells: number): string => `\x1b[${cells}D`;

/** Grey text after the line being typed. readline knows nothing of it, so it is erased before each key. */
export class Hint {
  #shown = false;
  #pending: NodeJS.Immediate | undefined;

  constructor(
    private readonly lines: Interface,
    private readonly textAfter: (line: string) => string,
  ) {
    process.stdin.prependListener('keypress', () => {
      if (this.#shown) clearLine(process.stdout, 1);
      this.#shown = false;
      // One drawing for a whole paste.
      clearImmediate(this.#pending);
      this.#pending = setImmediate(() => this.draw());
    });
  }

  draw(): void {
    const { line, cursor } = this.lines;
    // Without colour it could not be told from what was typed.
    if (cursor < line.length || !process.stdout.hasColors()) return;
    const room = process.stdout.columns - this.lines.getCursorPos().cols - 1;
    const text = this.textAfter(line).slice(0, Math.max(0, room));
    if (text === '') return;
    process.stdout.write(dim(text) + cursorLeft(text.length));
    this.#shown = true;
  }
}
