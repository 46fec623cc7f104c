import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.js';

export const QUICKJS_WASM = join(
  root,
  'node_modules/@jitl/quickjs-wasmfile-release-sync/dist/emscripten-module.wasm',
);

/** Writes build/guest.js, whose export is the text of the code that runs inside a program's sandbox. */
export async function buildGuest() {
  const { bundleMinified } = await import('./minified.js');
  const source = await bundleMinified({
    entryPoints: ['web/core/program/guest/main.ts'],
    format: 'iife',
    target: 'es2022',
    write: false,
  });
  const path = join(root, 'build/guest.js');
  const text = `export default ${JSON.stringify(source)};\n`;
  mkdirSync(join(root, 'build'), { recursive: true });
  // A test or a development server may be reading it.
  if (!existsSync(path) || readFileSync(path, 'utf8') !== text) writeFileSync(path, text);
}
