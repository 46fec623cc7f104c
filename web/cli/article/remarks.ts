import { printable } from '../../ui/console-text.js';

/** What is amiss in one source file, for standard error. The page is written all the same. */
export class Remarks {
  readonly #found: { line: number; text: string }[] = [];

  constructor(private readonly fileName: string) {}

  warn(line: number, text: string): void {
    this.#found.push({ line, text: text.replace(/^(warning: )?/, 'warning: ') });
  }

  fault(line: number, text: string): void {
    this.#found.push({ line, text });
    process.exitCode = 1;
  }

  print(): void {
    for (const { line, text } of this.#found.toSorted((a, b) => a.line - b.line)) {
      console.error('%s', `${this.fileName}:${line}: ${printable(text)}`);
    }
  }
}
