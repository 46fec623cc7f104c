/** A driven client's replies, for a story and for a program. */
import { ReplyError, ReplyReader, type Reply } from '../resp.js';
import { decodeExactly, hexEscape } from '../text.js';

const MOST_SHOWN = 80;

/** It is safe in a terminal, and in a script's comment. */
export function brief(text: string): string {
  const cut = text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text;
  return cut.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, hexEscape);
}

function textOf(reply: Reply<{ text: string }>): string {
  if (reply === null) return '(nil)';
  if (Array.isArray(reply)) return `[${reply.slice(0, MOST_SHOWN).map(textOf).join(', ')}]`;
  if (reply instanceof ReplyError) return `(error) ${reply.message}`;
  return typeof reply === 'object' ? `"${reply.text}"` : String(reply);
}

export function briefReply(frames: Uint8Array): string {
  if (frames.length === 0) return '';
  return brief(
    textOf(
      new ReplyReader(frames).next((bytes) => ({ text: decodeExactly(bytes.subarray(0, 4 * MOST_SHOWN)) })),
    ),
  );
}

/** Each of the replies, in a form that JSON can carry once its errors and long integers are converted. */
export function repliesIn(frames: Uint8Array): Reply[] {
  const reader = new ReplyReader(frames);
  const replies: Reply[] = [];
  while (!reader.done) replies.push(reader.next(decodeExactly));
  return replies;
}
