import wasmUrl from '../../build/wasm/kvlab.wasm?url';
import { instantiate, type Bindings, type WasmBytes } from '../core/bindings.js';
import { fetchBytes } from './fetch-bytes.js';

export const wasmBytes = (): Promise<WasmBytes> => fetchBytes(wasmUrl);

export const loadBindings = async (): Promise<Bindings> => instantiate(await wasmBytes());
