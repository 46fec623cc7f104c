/** What the lab tells a host that drives named clients a command at a time: see engine/lab/driven_events.hpp. */
import { ReplyReader } from './resp.js';
import { decodeText } from './text.js';

const KINDS = ['reply', 'message', 'dropped', 'refused'] as const;

export interface DrivenEvent {
  client: string;
  /** The last two are replies that say that the connection has ended. */
  kind: (typeof KINDS)[number];
  /** Of the node that it came from. */
  place: number;
  /** The command's estimated time. */
  micros: number;
  isWrite: boolean;
  /** In RESP. */
  frames: Uint8Array;
}

export function readDrivenEvents(bytes: Uint8Array): DrivenEvent[] {
  const reader = new ReplyReader(bytes);
  const number = (): number => Number(reader.next(decodeText));
  const events: DrivenEvent[] = [];
  while (!reader.done) {
    events.push({
      client: reader.next(decodeText) as string,
      kind: KINDS[number()]!,
      place: number(),
      micros: number() / 1000,
      isWrite: number() === 1,
      frames: reader.next((frames) => frames.slice()) as Uint8Array,
    });
  }
  return events;
}
