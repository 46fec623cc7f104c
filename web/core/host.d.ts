/** All that the core asks of its host beyond ECMAScript. Browsers, workers and Node have each of these. */
declare class TextEncoder {
  encode(text: string): Uint8Array;
  encodeInto(text: string, target: Uint8Array): { read: number; written: number };
}
declare class TextDecoder {
  constructor(label: string, options: { ignoreBOM?: boolean; fatal?: boolean });
  decode(bytes: Uint8Array): string;
}
declare namespace WebAssembly {
  type Module = object;
  type Instance = object;
  type Imports = object;
  class Memory {
    constructor(pages: { initial: number; maximum: number });
  }
  function compile(bytes: ArrayBuffer | Uint8Array): Promise<Module>;
  function instantiate(module: Module, imports: Imports): Promise<Instance>;
}
declare function setTimeout(callback: () => void, milliseconds: number): unknown;
declare function clearTimeout(timer: unknown): void;
