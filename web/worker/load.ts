import wasmUrl from '../../build/wasm/kvlab.wasm?url';
import { instantiate, type Bindings } from '../core/bindings.js';

export async function loadBindings(): Promise<Bindings> {
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`kvlab.wasm: HTTP ${response.status}`);
  return instantiate(await response.arrayBuffer());
}
