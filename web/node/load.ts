import { readFile } from 'node:fs/promises';
import { instantiate, type Bindings } from '../core/bindings.js';

/** The module lies beside the bundle that this file ends up in. */
export async function loadBindings(): Promise<Bindings> {
  return instantiate(await readFile(new URL('kvlab.wasm', import.meta.url)));
}
