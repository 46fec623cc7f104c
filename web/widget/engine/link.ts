/** The page's one engine. It is fetched at the first question, and again after it has died. */
import { wrap, type Remote } from 'comlink';
import type { CommandDoc } from '../../core/engine-types.js';
import { importWorker, startWorker, wasmBytes } from './files.js';
import type { Labs } from './labs.js';

/** How long the worker may go on after the reader has stopped it. */
const GRACE_MS = 2000;

type AnyLabs = Labs | Remote<Labs>;

/** Tells of 'loaded', and of 'lost' when every lab has died with the engine. */
export const engineEvents = new EventTarget();
/** Empty until the engine has loaded. */
export let commands: readonly CommandDoc[] = [];

class Link {
  readonly #loaded: Promise<{ labs: AnyLabs }>;
  readonly #unanswered = new Set<(cause: Error) => void>();
  #worker: Worker | undefined;

  constructor() {
    this.#loaded = this.#load();
  }

  /** Any fault is final, since the engine may have stopped halfway through a change. */
  ask<Answer>(question: (labs: AnyLabs) => Answer | Promise<Answer>): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.#unanswered.add(reject);
      this.#loaded
        .then(({ labs }) => question(labs))
        .then(
          (answer) => {
            this.#unanswered.delete(reject);
            resolve(answer);
          },
          (error: Error) => this.end(error),
        );
    });
  }

  end(cause: Error): void {
    if (link !== this) return;
    link = undefined;
    this.#worker?.terminate();
    engineEvents.dispatchEvent(new ErrorEvent('lost', { message: cause.message }));
    for (const reject of this.#unanswered) reject(cause);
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
      this.end(new Error(event.message));
    };
    return { labs: wrap<Labs>(worker) };
  }
}

let link: Link | undefined;

export const ask: Link['ask'] = (question) => (link ??= new Link()).ask(question);

/** Fetches the engine ahead of need. A failure is told when the reader asks for something. */
export const warmUp = (): void => void ask(() => {}).catch(() => {});

/** For a question that may be long in its answer. If the reader gives up on it, and none comes soon, the worker must go. */
export function askUnlessAborted<Answer>(
  signal: AbortSignal,
  question: (labs: AnyLabs) => Answer | Promise<Answer>,
): Promise<Answer> {
  return ask(async (labs) => {
    const asked = link;
    let answered = false;
    const giveUp = (): unknown =>
      setTimeout(() => answered || asked?.end(new Error('There was no other way to stop it.')), GRACE_MS);
    if (signal.aborted) giveUp();
    signal.addEventListener('abort', giveUp);
    const answer = await question(labs);
    answered = true;
    return answer;
  });
}
