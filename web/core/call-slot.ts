import type { Bindings } from './bindings.js';
import type { Argument } from './resp.js';

const MOST_WORDS = 255;
const TEXT_BYTES = 4096;

/**
 * The fixed place in a lab's memory that takes an everyday command, so that `lab.call` crosses into the module
 * once and allocates nothing there. wasm/bindings.cpp has the same layout.
 */
export class CallSlot {
  #heap: Uint8Array | undefined;
  /** The reply's address, then each word's length. */
  #numbers = new Uint32Array(0);
  #text = new Uint8Array(0);

  constructor(
    private readonly bindings: Bindings,
    private readonly address: number,
  ) {}

  get replyAddress(): number {
    this.#followHeap();
    return this.#numbers[0] ?? 0;
  }

  /** Runs the command as `NativeLab.call` would, or gives undefined if the slot cannot take it. */
  call(args: readonly Argument[]): number | undefined {
    return this.#put(args) ? this.bindings._callFromSlot(this.address, args.length) : undefined;
  }

  /** False if the command is too long for the slot, or is not ASCII. */
  #put(args: readonly Argument[]): boolean {
    if (args.length === 0 || args.length > MOST_WORDS) return false;
    this.#followHeap();
    const text = this.#text;
    let end = 0;
    for (let index = 0; index < args.length; index++) {
      const argument = args[index];
      const word = typeof argument === 'number' ? String(argument) : argument;
      if (typeof word !== 'string' || end + word.length > TEXT_BYTES) return false;
      this.#numbers[index + 1] = word.length;
      // For a few short words, a call to TextEncoder costs more than this loop.
      for (let at = 0; at < word.length; at++) {
        const code = word.charCodeAt(at);
        if (code > 0x7f) return false;
        text[end++] = code;
      }
    }
    return true;
  }

  /** Growth replaces the heap's buffer. */
  #followHeap(): void {
    if (this.#heap === this.bindings.HEAPU8) return;
    this.#heap = this.bindings.HEAPU8;
    const buffer = this.#heap.buffer as ArrayBuffer;
    this.#numbers = new Uint32Array(buffer, this.address, 1 + MOST_WORDS);
    this.#text = new Uint8Array(buffer, this.address + this.#numbers.byteLength, TEXT_BYTES);
  }
}
