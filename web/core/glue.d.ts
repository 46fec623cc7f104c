/** Emscripten's generated loader; package.json maps the name to the build folder. */
declare module '#glue' {
  export default function createModule(options: {
    wasmBinary: ArrayBuffer | Uint8Array;
    locateFile: (name: string) => string;
  }): Promise<unknown>;
}
