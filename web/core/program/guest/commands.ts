/** How ioredis turns a call into a command's words, and a reply into a result. */
import type { WireReply } from '../protocol.js';

export class ReplyError extends Error {
  override name = 'ReplyError';
}

/** Where each of these takes an object or a Map in place of its pairs. */
const PAIRS_AT: Record<string, number> = { mset: 0, msetnx: 0, hset: 1, hmset: 1 };

function wordOf(value: unknown): string {
  if (value instanceof Uint8Array)
    return Array.from(value, (byte) => String.fromCharCode(byte < 0x80 ? byte : 0xdc00 + byte)).join('');
  if (typeof value === 'function') throw new TypeError('A command takes no callback here: await its result.');
  return String((value as string | null | undefined) ?? '');
}

export function wordsOf(name: string, args: unknown[]): string[] {
  const words = [name.toUpperCase()];
  const pairsAt = args.length <= 2 ? PAIRS_AT[name] : undefined;
  args.forEach((value, place) => {
    if (typeof value !== 'object' || value === null || value instanceof Uint8Array) words.push(wordOf(value));
    else if (Array.isArray(value)) for (const each of value) words.push(wordOf(each));
    else if (place !== pairsAt) words.push(wordOf(value));
    else
      for (const [field, each] of value instanceof Map ? value : Object.entries(value))
        words.push(wordOf(field), wordOf(each));
  });
  return words;
}

/** An error is returned, not thrown. */
export function resultOf(name: string, reply: WireReply): unknown {
  if (typeof reply !== 'object' || reply === null) return reply;
  if (!Array.isArray(reply)) return new ReplyError(reply.error);
  if (/subscribe$/i.test(name)) return reply[2];
  if (name !== 'HGETALL') return reply.map((each) => resultOf('', each));
  return Object.fromEntries(
    reply.flatMap((field, place) => (place % 2 === 0 ? [[field, reply[place + 1]]] : [])),
  );
}
