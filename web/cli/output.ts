import { toBytes } from '../core/text.js';

const BATCH_CHARACTERS = 64 * 1024;

let outlivesReader = false;

/** For a command whose real result is a file, or a real server's data: it must not end half done. */
export function outliveReader(): void {
  outlivesReader = true;
}

/** The reader has seen enough, as in `kvlab run | head`. */
export function onReaderGone(): void {
  if (!outlivesReader) process.exit();
}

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

  /** If the write fails, it settles only for a command that outlives its reader: otherwise the process ends. */
  flush(): Promise<void> {
    const bytes = toBytes(this.#batch);
    this.#batch = '';
    return new Promise((resolve) => {
      process.stdout.write(bytes, (error) => {
        if (!error || outlivesReader) resolve();
      });
    });
  }
}
