export const SHARED_BYTES = 16 * 1024;
const MOST_REMEMBERED = 8;

function areEqual(left: Uint8Array, right: Uint8Array): boolean {
  if (left.length !== right.length) return false;
  const view = ({ buffer, byteOffset, length }: Uint8Array): DataView =>
    new DataView(buffer, byteOffset, length);
  const [a, b] = [view(left), view(right)];
  let at = 0;
  for (; at + 4 <= left.length; at += 4) if (a.getInt32(at) !== b.getInt32(at)) return false;
  return left.subarray(at).every((byte, index) => byte === right[at + index]);
}

/**
 * Gives a function that copies bytes out of the engine and makes something of the copy. Subscribers get their messages
 * one after another, so for long bytes that it has just seen it gives the same result again, and they are held once.
 */
export function sharedCopies<T>(make: (copy: Uint8Array) => T): (bytes: Uint8Array) => T {
  let recent: { copy: Uint8Array; made: T }[] = [];
  return (bytes) => {
    if (bytes.length < SHARED_BYTES) return make(bytes.slice());
    const known = recent.find(({ copy }) => areEqual(copy, bytes));
    if (known) return known.made;
    if (recent.length === 0) void Promise.resolve().then(() => (recent = []));
    const copy = bytes.slice();
    const made = make(copy);
    recent = [{ copy, made }, ...recent].slice(0, MOST_REMEMBERED);
    return made;
  };
}
