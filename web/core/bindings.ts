import createModule from '#glue';

/**
 * The class that wasm/bindings.cpp exports. A method that takes bytes finds them where `reserveInput` said; one
 * that gives bytes leaves them at `outputAddress` and returns their length.
 */
export interface NativeLab {
  reserveInput(length: number): number;
  outputAddress(): number;
  now(): number;
  advance(milliseconds: number): boolean;
  parseDuration(): number;
  start(client: string, escape: boolean, maxLines: number, interactive: boolean, pictured: boolean): number;
  resume(run: number, statements: number, commands: number): number;
  cancel(run: number): number;
  lint(): number;
  status(): number;
  keys(db: number, offset: number, limit: number): number;
  inspect(db: number, offset: number, limit: number): number;
  prefixes(db: number): number;
  growth(db: number): number;
  picture(db: number, ofKey: boolean, large: boolean): number;
  commands(): number;
  connect(): number;
  disconnect(connection: number): void;
  exchange(connection: number): number;
  call(): number;
  delete(): void;
}

export interface Bindings {
  Lab: new (seed: number, now: number, runningClock: boolean) => NativeLab;
  HEAPU8: Uint8Array;
}

/** Starts the module. Each host gets the bytes of kvlab.wasm its own way. */
export async function instantiate(wasmBinary: ArrayBuffer | Uint8Array): Promise<Bindings> {
  return (await createModule({ wasmBinary, locateFile: (name) => name })) as Bindings;
}
