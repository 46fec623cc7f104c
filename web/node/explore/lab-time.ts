/**
 * Puts the timers, `Date.now` and `Math.random` of the code that is being explored on its run's clock and seed. All
 * other code, such as the test runner's, keeps what it had.
 */
import { AsyncLocalStorage } from 'node:async_hooks';
import { syncBuiltinESMExports } from 'node:module';
import promisedTimers from 'node:timers/promises';
import type { Simulation } from '../../core/program/simulation.js';
import type { Timer } from '../../core/program/timeline.js';

export interface RunContext {
  simulation: Simulation;
  random: () => number;
  /** The clients whose handshakes have begun and not ended. */
  connecting: Set<object>;
  /** Is told of an error that nothing can catch, and that something is newly due. */
  fail(error: unknown): void;
  stir(): void;
}

type Callback = (...args: unknown[]) => void;

export const runContext = new AsyncLocalStorage<RunContext>();

/** The part of Node's Timeout that libraries use. */
class LabTimeout {
  #timer: Timer | undefined;

  constructor(
    private readonly context: RunContext,
    private readonly callback: () => void,
    private readonly delay: number,
    private readonly repeats: boolean,
  ) {
    this.refresh();
  }

  refresh(): this {
    this.close();
    this.#timer = this.context.simulation.timeline.after(this.delay >= 1 ? Number(this.delay) : 1, () => {
      if (this.repeats) this.refresh();
      this.callback();
    });
    this.context.stir();
    return this;
  }

  close(): this {
    if (this.#timer) this.#timer.action = null;
    return this;
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  hasRef(): boolean {
    return true;
  }
}

/** Returns the function that undoes it. `inRun` gives undefined to leave a call to the original. */
function replace(
  owner: object,
  name: string,
  inRun: (context: RunContext, ...args: never[]) => unknown,
): () => void {
  const original = Reflect.get(owner, name) as Callback;
  const replacement = new Proxy(original, {
    apply(target, self, args) {
      const context = runContext.getStore();
      return (context && inRun(context, ...(args as never[]))) ?? Reflect.apply(target, self, args);
    },
  });
  Reflect.set(owner, name, replacement);
  return () => void (Reflect.get(owner, name) === replacement && Reflect.set(owner, name, original));
}

function install(): () => void {
  const timer =
    (repeats: boolean) =>
    (context: RunContext, callback: Callback, delay: number, ...args: unknown[]) =>
      new LabTimeout(context, () => callback(...args), delay, repeats);
  const clear = (_: RunContext, timeout: unknown): unknown =>
    timeout instanceof LabTimeout ? timeout.close() : undefined;
  const undoers = [
    replace(globalThis, 'setTimeout', timer(false)),
    replace(globalThis, 'setInterval', timer(true)),
    replace(globalThis, 'clearTimeout', clear),
    replace(globalThis, 'clearInterval', clear),
    replace(
      promisedTimers,
      'setTimeout',
      (context, delay: number, value: unknown, options?: { signal?: AbortSignal }) =>
        new Promise((resolve, reject) => {
          new LabTimeout(context, () => resolve(value), delay, false);
          options?.signal?.addEventListener('abort', () => reject(options.signal?.reason as Error));
        }),
    ),
    replace(Date, 'now', ({ simulation }) => simulation.startedAt + Math.floor(simulation.now)),
    replace(Math, 'random', ({ random }) => random()),
  ];
  syncBuiltinESMExports();
  return () => {
    for (const undo of undoers) undo();
    syncBuiltinESMExports();
    runContext.disable();
  };
}

let users = 0;
let uninstall = (): void => {};

/** Several explorations may be under way at once. */
export async function withLabTime<Result>(task: () => Promise<Result>): Promise<Result> {
  if (users++ === 0) uninstall = install();
  try {
    return await task();
  } finally {
    if (--users === 0) uninstall();
  }
}
