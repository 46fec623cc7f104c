import createModule from '#glue';
import type { EngineProcess, RunOptions } from './engine-types.js';

/**
 * The class that wasm/bindings.cpp exports. A method that takes bytes finds them where `reserveInput` said; one
 * that gives bytes leaves them at `outputAddress` and returns their length.
 */
export interface NativeLab {
  reserveInput(length: number): number;
  outputAddress(): number;
  now(): number;
  advance(milliseconds: number, pauses: boolean): boolean;
  letTimePass(db: number, milliseconds: number): void;
  setMainAside(): void;
  bringMainBack(): void;
  parseDuration(): number;
  start(options: Required<RunOptions>): number;
  resume(run: number, statements: number, commands: number, pauses: boolean): number;
  cancel(run: number): number;
  query(): number;
  setUp(): number;
  direct(): number;
  drive(): number;
  takeDriven(): number;
  nodeCount(): number;
  setPort(place: number, port: number): void;
  attach(process: EngineProcess): void;
  startAt(moment: number): void;
  answerAs(): boolean;
  deny(): number;
  saveRdb(realTime: number): number;
  adoptLoadedData(): void;
  loadRdb(): number;
  connect(style: number, place: number, address: string, localAddress: string): number;
  isOpen(connection: number): boolean;
  markBehind(connection: number): void;
  takeReady(): number;
  nextAlarm(): number;
  reportSteps(wanted: boolean): void;
  takeSteps(): number;
  packConnections(): number;
  unpackConnections(): void;
  disconnect(connection: number): void;
  exchange(connection: number): number;
  call(): number;
  awaitReply(pauses: boolean): number;
  slotAddress(): number;
  delete(): void;
}

export interface Bindings {
  Lab: new (seed: number, now: number, runningClock: boolean, databases: number) => NativeLab;
  HEAPU8: Uint8Array;
  heapEnd(): number;
  _callFromSlot(slot: number, words: number): number;
  /** To at least this many bytes. False if it cannot. */
  growMemory(bytes: number): boolean;
}

/** The contents of kvlab.wasm, which each host loads in its own way. */
export type WasmBytes = ArrayBuffer | Uint8Array<ArrayBuffer>;

/**
 * Compiles the module, and gives what makes an instance of it. `glue` must come from the same build.
 * @internal The published types cannot reach '#glue'.
 */
export async function instantiator(wasm: WasmBytes, glue = createModule): Promise<() => Promise<Bindings>> {
  const module = await WebAssembly.compile(wasm);
  return () =>
    new Promise((resolve, reject) => {
      glue({
        instantiateWasm: (imports, receive) =>
          void WebAssembly.instantiate(module, imports).then(receive, reject),
      }).then((bindings) => resolve(bindings as Bindings), reject);
    });
}

export const instantiate = async (wasm: WasmBytes): Promise<Bindings> => (await instantiator(wasm))();
