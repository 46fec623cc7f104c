/** Takes the place of files.ts in the standalone script: a page that is opened from disk can fetch nothing. */
import type { WasmBytes } from '../../core/bindings.js';
import { fromBase64 } from '../../worker/base64.js';

/** The build puts the files themselves here. */
declare const WASM_BASE64: string,
  WORKER_SOURCE: string,
  INTERPRETER_BASE64: string,
  PROGRAM_WORKER_SOURCE: string;

export const siteFolder = new URL('.', (document.currentScript as HTMLScriptElement).src || location.href);

export const wasmBytes = (): Promise<WasmBytes> => Promise.resolve(fromBase64(WASM_BASE64));

export const interpreterBytes = (): Promise<WasmBytes> => Promise.resolve(fromBase64(INTERPRETER_BASE64));

const startWith = (source: string): Worker =>
  new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));

export const labWorker = {
  startWorker: (): Worker => startWith(WORKER_SOURCE),
  serveInPage: async (port: MessagePort): Promise<void> => (await import('./worker.js')).serveAt(port),
};

export const programWorker = {
  startWorker: (): Worker => startWith(PROGRAM_WORKER_SOURCE),
  serveInPage: async (port: MessagePort): Promise<void> =>
    (await import('../../worker/program/programs.js')).serveAt(port),
};
