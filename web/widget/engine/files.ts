/** The engine's files, beside the widget's script. Bundlers know the `new URL` form, and copy them. */
import type { WasmBytes } from '../../core/bindings.js';
import { fetchBytes } from '../../worker/fetch-bytes.js';

/** The build puts their hashed names here. */
declare const WASM_FILE: string, WORKER_FILE: string, INTERPRETER_FILE: string, PROGRAM_WORKER_FILE: string;

type WorkerModule = typeof import('./worker.js');

const wasmAddress = new URL(WASM_FILE, import.meta.url);

/** The folder that holds widget/, unless a bundler has taken the files out of it. */
export const siteFolder = /\/widget\/[^/]+$/.test(wasmAddress.pathname) ? new URL('..', wasmAddress) : null;

export const wasmBytes = (): Promise<WasmBytes> => fetchBytes(wasmAddress);
export const interpreterBytes = (): Promise<WasmBytes> =>
  fetchBytes(new URL(INTERPRETER_FILE, import.meta.url));

function startAt(address: URL): Worker {
  if (address.origin === location.origin) return new Worker(address, { type: 'module' });
  // A worker's own script must be of the page's origin, but it may import from any.
  const loader = `import(${JSON.stringify(address)}).catch(reportError)`;
  return new Worker(URL.createObjectURL(new Blob([loader], { type: 'text/javascript' })));
}

export const labWorker = {
  startWorker: (): Worker => startAt(new URL(WORKER_FILE, import.meta.url)),
  serveInPage: async (port: MessagePort): Promise<void> =>
    ((await import(WORKER_FILE)) as WorkerModule).serveAt(port),
};

export const programWorker = {
  startWorker: (): Worker => startAt(new URL(PROGRAM_WORKER_FILE, import.meta.url)),
  serveInPage: async (port: MessagePort): Promise<void> =>
    ((await import(PROGRAM_WORKER_FILE)) as WorkerModule).serveAt(port),
};
