import { expose, proxy } from 'comlink';
import wasmUrl from '../../build/wasm/kvlab.wasm?url';
import { instantiate } from '../core/bindings.js';
import { LabHost } from './lab-host.js';

async function openLab(): Promise<LabHost> {
  const response = await fetch(wasmUrl);
  if (!response.ok) throw new Error(`kvlab.wasm: HTTP ${response.status}`);
  return proxy(new LabHost(await instantiate(await response.arrayBuffer())));
}

expose(openLab);
