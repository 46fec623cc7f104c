/** Emscripten's generated loader, which package.json names '#glue'. */
export default function createModule(options: {
  wasmBinary: ArrayBuffer | Uint8Array;
  locateFile: (name: string) => string;
}): Promise<unknown>;
