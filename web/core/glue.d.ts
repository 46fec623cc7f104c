/** Emscripten's generated loader, which package.json names '#glue'. */
export default function createModule(options: {
  instantiateWasm(imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): void;
}): Promise<unknown>;
