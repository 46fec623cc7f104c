/** What the history strip, the lanes and the plots know of each moment. Notes are made by replay, and never stored. */
import type { RepeatResult } from '../../core/directive-result.js';

/** A reply, or a message that a client was sent. */
export interface Act {
  client: string;
  /** Null in a lab of one node. */
  node: string | null;
  /** Of the program whose story it is in. */
  sourceLine?: number;
  /** Its first words; none for a message. */
  argv: string[];
  reply: string;
  /** Without its words, which `argv` has. */
  result: RepeatResult | null;
  error: boolean;
  /** How many times in a row. */
  times: number;
  /** How many of the client's acts just before it were not kept. */
  omitted: number;
}

export interface Wait {
  client: string;
  command: string;
  keys: string[];
}

/** A key that a client made with SET NX or SETNX. */
export interface Lock {
  holder: string;
  key: string;
  /** Set among independent servers, each of which has a key of that name. */
  node?: string;
  db: number;
  value: string;
  /** On the lab's clock. */
  until: number | null;
  /** It was taken from its holder before its time, and the holder has not used it since. */
  lost: boolean;
}

/** The server's figures after that many commands. */
export interface Sample {
  commands: number;
  used: number;
  limit: number;
  hits: number;
  misses: number;
}

export interface MomentNote {
  kind: 'line' | 'advance' | 'flow' | 'cancel' | 'load';
  /** The start of the line, or the file's name. */
  text: string;
  client: string;
  /** The directive that ran, such as ':crash'. */
  directive: string | null;
  /** The node that it acted on; null in a lab of one. */
  node: string | null;
  /** The lab's clock afterwards, from its start. */
  clockMs: number;
  /** If it does nothing but move the clock, by how much: one can stop anywhere in it. */
  spanMs: number;
  acts: Act[];
  /** The clients that it ended. */
  died: string[];
  /** Like `locks`, as they are afterwards. */
  waits: Wait[];
  locks: Lock[];
  /** The last is of its end. A repeat has more along the way. */
  samples: Sample[];
}
