/** The page's one engine. It is fetched at the first question, and again after it has died. */
import { wrap, type Remote } from 'comlink';
import type { CommandDoc } from '../../core/engine-types.js';
import { importWorker, startWorker, wasmBytes } from './files.js';
import type { Labs } from './labs.js';

const GRACE_MS = 1000;

type AnyLabs = Labs | Remote<Labs>;

/** Tells of 'loaded', and of 'lost' when every lab has died with the engine. */
export const engineEvents = new EventTarget();
/** Empty until the engine has loaded. */
export let commands: readonly CommandDoc[] = [];

class Link {
  /** Never fulfilled. */
  readonly #broken: Promise<never>;
  readonly #loaded: Promise<{ labs: AnyLabs }>;
  #break!: (cause: unknown) => void;
  #worker: Worker | undefined;

  constructor() {
    this.#broken = new Promise((_, reject) => (this.#break = reject));
    this.#broken.catch(({ message }: Error) => {
      this.#worker?.terminate();
      link = undefined;
      engineEvents.dispatchEvent(new ErrorEvent('lost', { message }));
    });
    this.#loaded = this.#load();
  }

  /** Any fault is final, since the engine may have stopped halfway through a change. */
  async ask<Answer>(question: (labs: AnyLabs) => Answer | Promise<Answer>): Promise<Answer> {
    try {
      return await Promise.race([this.#broken, this.#loaded.then(({ labs }) => question(labs))]);
    } catch (error) {
      this.#break(error);
      throw error;
    }
  }

  end(cause: string): void {
    this.#break(new Error(cause));
  }

  async #load(): Promise<{ labs: AnyLabs }> {
    // Where the page's policy allows no worker, the labs share the page's thread.
    const [host, wasm] = await Promise.all([this.#startWorker().catch(importWorker), wasmBytes()]);
    commands = await host.labs.load(wasm);
    engineEvents.dispatchEvent(new Event('loaded'));
    return host;
  }

  async #startWorker(): Promise<{ labs: AnyLabs }> {
    const worker = (this.#worker = startWorker());
    await new Promise((resolve, reject) => {
      worker.onmessage = resolve;
      worker.onerror = (event) => {
        event.preventDefault();
        reject(new Error(event.message));
      };
    });
    worker.onerror = (event) => {
      event.preventDefault();
      this.#break(new Error(event.message));
    };
    return { labs: wrap<Labs>(worker) };
  }
}

let link: Link | undefined;

export const ask: Link['ask'] = (question) => (link ??= new Link()).ask(question);

/** Fetches the engine ahead of need. A failure is told when the reader asks for something. */
export const warmUp = (): void => void ask(() => {}).catch(() => {});

/** For a question that holds the worker until it is answered. If the reader gives up on it, the worker must go. */
export function askUnlessAborted<Answer>(
  signal: AbortSignal,
  question: (labs: AnyLabs) => Answer | Promise<Answer>,
): Promise<Answer> {
  return ask(async (labs) => {
    const asked = link;
    let answered = false;
    const giveUp = (): unknown => setTimeout(() => answered || asked?.end('A check was stopped.'), GRACE_MS);
    if (signal.aborted) giveUp();
    signal.addEventListener('abort', giveUp);
    const answer = await question(labs);
    answered = true;
    return answer;
  });
}
