import { toBytes } from '../core/text.js';

const BATCH_CHARACTERS = 64 * 1024;

/** Lines for standard output, written in batches. Waiting for each batch keeps memory bounded. */
export class Output {
  #batch = '';

  get full(): boolean {
    return this.#batch.length >= BATCH_CHARACTERS;
  }

  get empty(): boolean {
    return this.#batch === '';
  }

  add(line: string): void {
    this.#batch += `${line}\n`;
  }

  /** Never settles if the write fails: the stream's error ends the process. */
  flush(): Promise<void> {
    const bytes = toBytes(this.#batch);
    this.#batch = '';
    return new Promise((resolve) => process.stdout.write(bytes, (error) => error ?? resolve()));
  }
}
