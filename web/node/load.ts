import { readFile } from 'node:fs/promises';
import { instantiate, type Bindings, type WasmBytes } from '../core/bindings.js';

/** The module lies beside the bundle that this file ends up in. */
export const readWasm = (): Promise<WasmBytes> => readFile(new URL('kvlab.wasm', import.meta.url));

export async function loadBindings(): Promise<Bindings> {
  return instantiate(await readWasm());
}
