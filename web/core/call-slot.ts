import type { Bindings } from './bindings.js';
import type { Argument } from './resp.js';

const MOST_WORDS = 255;
const TEXT_BYTES = 4096;

const encoder = new TextEncoder();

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

  /** False if the command is too long for the slot, or a word's length is not its count of bytes. */
  #put(args: readonly Argument[]): boolean {
    if (args.length === 0 || args.length > MOST_WORDS) return false;
    this.#followHeap();
    let text = '';
    for (let index = 0; index < args.length; index++) {
      const argument = args[index];
      const word = typeof argument === 'number' ? String(argument) : argument;
      if (typeof word !== 'string' || text.length + word.length > TEXT_BYTES) return false;
      this.#numbers[index + 1] = word.length;
      text += word;
    }
    const { read, written } = encoder.encodeInto(text, this.#text);
    return read === text.length && written === read;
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
