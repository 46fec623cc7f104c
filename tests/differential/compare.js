// The named ways in which two replies may count as the same. Each is (expected, actual, context) => boolean, where
// `expected` is the real server's, and the context is { argv, encodings }: the encodings that the command's keys
// had in the engine before it ran. Only what Redis leaves to chance or to its clock may be compared loosely.
import { show } from '../support/resp.js';

export const exact = (expected, actual) => show(expected) === show(actual);

function sorted(reply, width) {
  if (!Array.isArray(reply.value)) return show(reply);
  const size = Array.isArray(reply.value[0]?.value) && reply.type !== '%' ? 1 : width;
  const rows = [];
  for (let start = 0; start < reply.value.length; start += size) {
    rows.push(
      reply.value
        .slice(start, start + size)
        .map(show)
        .join(),
    );
  }
  return reply.type + rows.sort().join(' ');
}

/** In any order, taken `width` items at a time (or one at a time where RESP3 nests the pairs). */
export const unordered =
  (width = 1) =>
  (expected, actual) =>
    sorted(expected, width) === sorted(actual, width);

/** `loose` if one of the keys is a hash table (or one of `encodings`), otherwise exact. */
export const whenEncoded =
  (loose, encodings = ['hashtable']) =>
  (expected, actual, context) =>
    (context.encodings.some((encoding) => encodings.includes(encoding)) ? loose : exact)(
      expected,
      actual,
      context,
    );

/** The same types and lengths all through, and the same errors; `leaf` compares the rest. */
export function sameShape(leaf = () => true) {
  const compare = (expected, actual) => {
    if (expected.type !== actual.type || (expected.value === null) !== (actual.value === null)) return false;
    if (!Array.isArray(expected.value)) {
      return expected.value === actual.value || (expected.type !== '-' && leaf(expected.value, actual.value));
    }
    return (
      expected.value.length === actual.value.length &&
      expected.value.every((item, index) => compare(item, actual.value[index]))
    );
  };
  return compare;
}

/** Positive numbers may differ by this much; codes such as -1 and 0 may not. */
export const within = (tolerance) =>
  sameShape((expected, actual) => expected > 0 && actual > 0 && Math.abs(expected - actual) <= tolerance);

export const aboutSeconds = within(30);
export const aboutMillis = within(30_000);

/** A scan that ended in one call on both sides found the same; one that did not depends on the table's order. */
export const scanned =
  (width = 1) =>
  (expected, actual, { argv }) => {
    if (expected.type !== '*' || actual.type !== '*') return exact(expected, actual);
    const [expectedCursor, expectedItems] = expected.value;
    const [actualCursor, actualItems] = actual.value;
    const fromStart = String(argv[argv[0].toUpperCase() === 'SCAN' ? 1 : 2]) === '0';
    const whole = fromStart && expectedCursor.value === '0' && actualCursor.value === '0';
    return !whole || unordered(width)(expectedItems, actualItems);
  };
