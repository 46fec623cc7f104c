/** QuickJS, in which a program can reach nothing but its host. */
import loadModule from '@jitl/quickjs-wasmfile-release-sync/emscripten-module';
import { QuickJSFFI } from '@jitl/quickjs-wasmfile-release-sync/ffi';
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
  type QuickJSRuntime,
  type QuickJSSyncVariant,
  type QuickJSWASMModule,
} from 'quickjs-emscripten-core';
import guestSource from '#guest';
import type { WasmBytes } from '../bindings.js';
import type { Thrown } from './protocol.js';

export const MAX_MEMORY_MIB = 256;
const PAGES_IN_MIB = 16;
/** What QuickJS's module is built to start with. */
const FIRST_MIB = 16;
const STACK_BYTES = 128 * 1024;
/** QuickJS asks whether to go on about every 10,000 loop rounds or calls. */
const MOST_POLLS = 2000;
/** For a loop whose every round is slow. */
const MOST_MS = 5000;
const JOBS_AT_ONCE = 1000;

export async function loadInterpreter(wasm: WasmBytes): Promise<QuickJSWASMModule> {
  const variant = {
    type: 'sync',
    importFFI: () => Promise.resolve(QuickJSFFI),
    importModuleLoader: () => Promise.resolve(loadModule),
  } as unknown as QuickJSSyncVariant;
  // QuickJS's own limit on memory does not count all that it allocates.
  const wasmMemory = new WebAssembly.Memory({
    initial: FIRST_MIB * PAGES_IN_MIB,
    maximum: MAX_MEMORY_MIB * PAGES_IN_MIB,
  });
  // The loader works out where its file would be, even when it is given the bytes.
  const locateFile = (name: string): string => name;
  return newQuickJSWASMModuleFromVariant(
    newVariant(variant, { wasmBinary: wasm as ArrayBuffer, wasmMemory, locateFile }),
  );
}

/** One run's interpreter, with the guest's code loaded. */
export class Sandbox {
  /** The program has kept the thread for too long. */
  isOverdue = false;
  /** What was thrown past the guest's own handlers. */
  thrown: Thrown | null = null;
  readonly #runtime: QuickJSRuntime;
  readonly #context: QuickJSContext;
  readonly #hear: QuickJSHandle;
  #polls = 0;
  #turnBegan = 0;

  /** `modules` are sources by file name. */
  constructor(
    interpreter: QuickJSWASMModule,
    modules: Record<string, string>,
    private readonly host: (calls: string) => string | undefined,
  ) {
    const runtime = (this.#runtime = interpreter.newRuntime());
    runtime.setMaxStackSize(STACK_BYTES);
    runtime.setInterruptHandler(() => this.#isTooLong());
    runtime.setModuleLoader((name) =>
      Object.hasOwn(modules, name)
        ? modules[name]!
        : {
            error: new Error(
              `A program can import nothing, such as ${JSON.stringify(name)}. Its client is what connect() gives.`,
            ),
          },
    );
    const context = (this.#context = runtime.newContext());
    context
      .newFunction('kvlabHost', (call) => {
        const answer = host(context.getString(call));
        return answer === undefined ? undefined : context.newString(answer);
      })
      .consume((handle) => context.setProp(context.global, 'kvlabHost', handle));
    const setUp = `${guestSource};delete globalThis.kvlabHost;((hear) => (delete globalThis.kvlabHear, hear))(kvlabHear)`;
    this.#hear = context.unwrapResult(context.evalCode(setUp, 'kvlab'));
  }

  /** Gives the guest a message, and lets it run until it waits again or `isOver`. */
  tell(news: string, isOver: () => boolean): string | undefined {
    const context = this.#context;
    this.#polls = 0;
    const result = context
      .newString(news)
      .consume((text) => context.callFunction(this.#hear, context.undefined, text));
    if (result.error) return void this.#note(result.error);
    const answer = this.#textOf(result.value);
    // After an interrupt, one more round lets the error reach the guest's handler, which knows its line.
    for (let lastRounds = 2; lastRounds > 0 && !isOver(); lastRounds -= Number(this.isOverdue)) {
      const jobs = this.#runtime.executePendingJobs(JOBS_AT_ONCE);
      if (jobs.error) return void this.#note(jobs.error);
      if (jobs.value < JOBS_AT_ONCE) break;
    }
    const posted = context.callFunction(this.#hear, context.undefined, []);
    const calls = posted.error ? void this.#note(posted.error) : this.#textOf(posted.value);
    if (calls) this.host(calls);
    return answer;
  }

  #textOf(handle: QuickJSHandle): string {
    const text = this.#context.getString(handle);
    handle.dispose();
    return text;
  }

  dispose(): void {
    this.#hear.dispose();
    this.#context.dispose();
    this.#runtime.dispose();
  }

  #isTooLong(): boolean {
    if (this.#polls++ === 0) this.#turnBegan = Date.now();
    return (this.isOverdue ||= this.#polls > MOST_POLLS || Date.now() - this.#turnBegan > MOST_MS);
  }

  #note(error: QuickJSHandle): void {
    const {
      name = '',
      message = 'null',
      stack = '',
    } = (error.consume((value) => this.#context.dump(value) as unknown) ?? {}) as Partial<Thrown>;
    this.thrown ??= { name, message, stack };
  }
}
