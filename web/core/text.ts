const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** In a Unicode pattern only an unpaired surrogate matches: see the note in types.ts. */
const RAW_BYTE = /([\udc80-\udcff])/u;

export const decodeText = (bytes: Uint8Array): string => decoder.decode(bytes);

/** So that `toBytes` gives the same bytes back, even if they are not UTF-8. */
export function decodeExactly(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  if (!text.includes('\ufffd')) return text;
  const again = encoder.encode(text);
  if (again.length === bytes.length && again.every((byte, index) => byte === bytes[index])) return text;
  return Array.from(bytes, (byte) => String.fromCharCode(byte < 0x80 ? byte : 0xdc00 + byte)).join('');
}

/** Also those of another realm, such as Jest's, which `instanceof` would miss. */
export const isBytes = (value: unknown): value is Uint8Array =>
  ArrayBuffer.isView(value) && (value as Uint8Array).BYTES_PER_ELEMENT === 1;

export function concatBytes(parts: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

/** UTF-8, in which the engine's stand-ins for other bytes become those bytes again. */
export function toBytes(text: string | Uint8Array): Uint8Array {
  if (typeof text !== 'string') return text;
  if (!RAW_BYTE.test(text)) return encoder.encode(text);
  return concatBytes(
    text
      .split(RAW_BYTE)
      .map((part, index) => (index % 2 ? Uint8Array.of(part.charCodeAt(0) & 0xff) : encoder.encode(part))),
  );
}

const ESCAPES: Record<string, string> = {
  '\\': '\\\\',
  '"': '\\"',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
};

export const hexEscape = (character: string): string =>
  Array.from(toBytes(character), (byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');

/** A name as one word of a script, safe to show: quoted and escaped where a bare word would be read otherwise. */
export function toWord(name: string): string {
  if (/^(?!#$|<<)[^\s"'$;\p{C}\p{Pi}\p{Pf}]+$/u.test(name)) return name;
  return `"${name.replace(/[\\"\p{C}\p{Zl}\p{Zp}]/gu, (character) => ESCAPES[character] ?? hexEscape(character))}"`;
}
