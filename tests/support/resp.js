// RESP for tests. It is written apart from the product's, and keeps every type apart.
//
// A reply is { type, value }: type is RESP's first byte; value is null, an array of replies, or text with one
// character a byte. A command is an array of such texts (numbers will do).

export function encode(command) {
  const words = command.map((word) => `$${String(word).length}\r\n${word}\r\n`);
  return Buffer.from(`*${command.length}\r\n${words.join('')}`, 'latin1');
}

export class ReplyParser {
  #text = '';
  #position = 0;

  append(bytes) {
    const added = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1');
    this.#text = this.#text.slice(this.#position) + added;
    this.#position = 0;
  }

  /** Undefined until a whole reply has come. */
  next() {
    const start = this.#position;
    const reply = this.#read();
    if (!reply) this.#position = start;
    return reply;
  }

  #read() {
    const end = this.#text.indexOf('\r\n', this.#position);
    if (end < 0) return undefined;
    const type = this.#text[this.#position];
    const line = this.#text.slice(this.#position + 1, end);
    this.#position = end + 2;
    if (type === '_') return { type, value: null };
    if (!'$=*~%>'.includes(type)) return { type, value: line };
    if (line === '-1') return { type, value: null };
    if ('$='.includes(type)) {
      this.#position += Number(line) + 2;
      const value = this.#text.slice(end + 2, this.#position - 2);
      return this.#position <= this.#text.length ? { type, value } : undefined;
    }
    const value = [];
    while (value.length < Number(line) * (type === '%' ? 2 : 1)) {
      const item = this.#read();
      if (!item) return undefined;
      value.push(item);
    }
    return { type, value };
  }
}

/** A reply on one line, types and all: equal replies, and only they, give equal lines. */
export function show({ type, value }) {
  return type + (Array.isArray(value) ? `[${value.map(show).join(' ')}]` : JSON.stringify(value));
}

/** Without its types: integers as numbers, all else as text, null or arrays. */
export function plain({ type, value }) {
  if (Array.isArray(value)) return value.map(plain);
  return type === ':' ? Number(value) : value;
}

/** A command as a line of a script. */
export function toLine(command) {
  const escape = (byte) => `\\x${byte.charCodeAt(0).toString(16).padStart(2, '0')}`;
  const quote = (word) =>
    /^[!%-&(-:=-~]+$/.test(word) ? word : `"${word.replace(/[^ !#-[\]-~]/g, escape)}"`;
  return command.map((word) => quote(String(word))).join(' ');
}

/** A flat list of names and values as an object. */
export const pairs = (list) =>
  Object.fromEntries(list.flatMap((key, at) => (at % 2 ? [] : [[key, list[at + 1]]])));
