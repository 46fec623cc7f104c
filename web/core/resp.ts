import { decodeText, isBytes, toBytes } from './text.js';

export type Argument = string | number | bigint | Uint8Array;

/** A reply whose bulk strings are `Bulk`. A RESP3 map is flattened, as RESP2 would send it. */
export type Reply<Bulk = string> = Bulk | string | number | bigint | null | ReplyError | Reply<Bulk>[];

/** An error that the server answered with; `message` is its whole text, such as 'ERR syntax error'. */
export class ReplyError extends Error {
  override name = 'ReplyError';

  toJSON(): { error: string } {
    return { error: this.message };
  }
}

const CR = 13;
const LF = 10;
const MINUS = 45;
const ZERO = 48;
const OK = toBytes('OK');
/** A number with at most this many digits is always a safe integer. */
const SAFE_DIGITS = 15;
/** Room for the longest string that Redis can hold, and its key. */
const MAX_COMMAND_MIB = 513;

/** For such a word, a call of the encoder takes longer than copying its characters. */
const SHORT_ASCII = /^[ -~]{0,64}$/;

/** A string that it gives has one byte for each character. */
function argumentBytes(argument: Argument): Uint8Array | string {
  if (typeof argument === 'number' || typeof argument === 'bigint') return String(argument);
  if (typeof argument === 'string' && SHORT_ASCII.test(argument)) return argument;
  if (typeof argument === 'string' || isBytes(argument)) return toBytes(argument);
  const found = argument === null ? 'null' : typeof argument;
  throw new TypeError(`A command's arguments are strings, numbers, bigints or Uint8Arrays, not ${found}.`);
}

export function encodeCommand(args: readonly Argument[]): Uint8Array {
  if (args.length === 0) throw new TypeError('A command needs a name.');
  const words = args.map(argumentBytes);
  const headerRoom = 16;
  const size = words.reduce((sum, word) => sum + word.length + headerRoom, headerRoom);
  if (size > MAX_COMMAND_MIB * 2 ** 20)
    throw new RangeError(`A command is limited to ${MAX_COMMAND_MIB} MiB.`);
  const request = new Uint8Array(size);
  let end = 0;
  const writeLine = (text: string): void => {
    for (let index = 0; index < text.length; index++) request[end++] = text.charCodeAt(index);
    request[end++] = CR;
    request[end++] = LF;
  };
  writeLine(`*${words.length}`);
  for (const word of words) {
    writeLine(`$${word.length}`);
    if (typeof word !== 'string') {
      request.set(word, end);
      end += word.length;
    }
    writeLine(typeof word === 'string' ? word : '');
  }
  return request.subarray(0, end);
}

function longInteger(digits: Uint8Array): number | bigint {
  const text = decodeText(digits);
  return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
}

/** Reads the whole replies that the engine writes. */
export class ReplyReader {
  #position: number;

  constructor(
    private readonly bytes: Uint8Array,
    start = 0,
    private readonly end = bytes.length,
  ) {
    this.#position = start;
  }

  get unreadBytes(): number {
    return this.end - this.#position;
  }

  get done(): boolean {
    return this.#position >= this.end;
  }

  next<Bulk>(bulk: (bytes: Uint8Array) => Bulk): Reply<Bulk> {
    const { bytes } = this;
    const type = String.fromCharCode(bytes[this.#position] ?? 0);
    const start = this.#position + 1;
    let end = start;
    while (end < this.end && bytes[end] !== CR) end++;
    this.#position = end + 2;
    switch (type) {
      case '+':
        return this.#isOk(start, end) ? 'OK' : decodeText(bytes.subarray(start, end));
      case '-':
        return new ReplyError(decodeText(bytes.subarray(start, end)));
      case ':':
        return end - start <= SAFE_DIGITS
          ? this.#number(start, end)
          : longInteger(bytes.subarray(start, end));
      case '$':
        return bytes[start] === MINUS ? null : bulk(this.#take(this.#number(start, end)));
      case '=':
        return bulk(this.#take(this.#number(start, end)).subarray('txt:'.length));
      case '*':
      case '~':
      case '>':
        return bytes[start] === MINUS ? null : this.#items(this.#number(start, end), bulk);
      case '%':
        return this.#items(2 * this.#number(start, end), bulk);
      case ',':
      case '(':
        return bulk(bytes.subarray(start, end));
      case '#':
        return String.fromCharCode(bytes[start] ?? 0) === 't' ? 1 : 0;
      case '_':
        return null;
      default:
        throw new Error(`The engine sent a reply of the unknown type ${JSON.stringify(type)}.`);
    }
  }

  /** The commonest reply, which takes less time to make than to decode. */
  #isOk(start: number, end: number): boolean {
    return end - start === OK.length && this.bytes[start] === OK[0] && this.bytes[start + 1] === OK[1];
  }

  #number(start: number, end: number): number {
    if (this.bytes[start] === MINUS) return -this.#number(start + 1, end);
    let number = 0;
    for (let index = start; index < end; index++) number = number * 10 + (this.bytes[index] ?? ZERO) - ZERO;
    return number;
  }

  #items<Bulk>(count: number, bulk: (bytes: Uint8Array) => Bulk): Reply<Bulk>[] {
    const items = [];
    // An abridged reply lacks some.
    while (items.length < count && !this.done) items.push(this.next(bulk));
    return items;
  }

  #take(length: number): Uint8Array {
    const start = this.#position;
    this.#position += length + 2;
    return this.bytes.subarray(start, start + length);
  }
}

/** The first reply, or null if there is none, as after CLIENT REPLY OFF. Throws an error reply. */
export function readReply<Bulk>(reader: ReplyReader, bulk: (bytes: Uint8Array) => Bulk): Reply<Bulk> {
  const reply = reader.done ? null : reader.next(bulk);
  if (reply instanceof ReplyError) throw reply;
  return reply;
}
