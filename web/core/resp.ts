import { decodeText, toBytes } from './text.js';

export type Argument = string | number | bigint | Uint8Array;

/** A reply whose bulk strings are `Bulk`. A RESP3 map is flattened, as RESP2 would send it. */
export type Reply<Bulk = string> = Bulk | string | number | bigint | null | ReplyError | Reply<Bulk>[];

/** An error that the server answered with; `message` is its whole text, such as 'ERR syntax error'. */
export class ReplyError extends Error {
  override name = 'ReplyError';
}

const CR = 13;
const LF = 10;

function argumentBytes(argument: Argument): Uint8Array {
  if (typeof argument === 'number' || typeof argument === 'bigint') return toBytes(String(argument));
  if (typeof argument === 'string' || ArrayBuffer.isView(argument)) return toBytes(argument);
  const found = argument === null ? 'null' : typeof argument;
  throw new TypeError(`A command's arguments are strings, numbers, bigints or Uint8Arrays, not ${found}.`);
}

export function encodeCommand(args: readonly Argument[]): Uint8Array {
  if (args.length === 0) throw new TypeError('A command needs a name.');
  const words = args.map(argumentBytes);
  const headerRoom = 16;
  const request = new Uint8Array(words.reduce((size, word) => size + word.length + headerRoom, headerRoom));
  let end = 0;
  const writeLine = (text: string): void => {
    for (let index = 0; index < text.length; index++) request[end++] = text.charCodeAt(index);
    request[end++] = CR;
    request[end++] = LF;
  };
  writeLine(`*${words.length}`);
  for (const word of words) {
    writeLine(`$${word.length}`);
    request.set(word, end);
    end += word.length;
    writeLine('');
  }
  return request.subarray(0, end);
}

/** Reads the whole replies that the engine writes. */
export class ReplyReader {
  #position = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.#position >= this.bytes.length;
  }

  next<Bulk>(bulk: (bytes: Uint8Array) => Bulk): Reply<Bulk> {
    const end = this.bytes.indexOf(CR, this.#position);
    const type = String.fromCharCode(this.bytes[this.#position] ?? 0);
    const header = this.bytes.subarray(this.#position + 1, end);
    const line = decodeText(header);
    this.#position = end + 2;
    switch (type) {
      case '+':
        return line;
      case '-':
        return new ReplyError(line);
      case ':':
        return Number.isSafeInteger(Number(line)) ? Number(line) : BigInt(line);
      case '$':
        return line === '-1' ? null : bulk(this.#take(Number(line)));
      case '=':
        return bulk(this.#take(Number(line)).subarray('txt:'.length));
      case '*':
      case '~':
      case '>':
        return line === '-1' ? null : Array.from({ length: Number(line) }, () => this.next(bulk));
      case '%':
        return Array.from({ length: 2 * Number(line) }, () => this.next(bulk));
      case ',':
      case '(':
        return bulk(header);
      case '#':
        return line === 't' ? 1 : 0;
      case '_':
        return null;
      default:
        throw new Error(`The engine sent a reply of the unknown type ${JSON.stringify(type)}.`);
    }
  }

  #take(length: number): Uint8Array {
    const start = this.#position;
    this.#position += length + 2;
    return this.bytes.subarray(start, start + length);
  }
}
