/** What a directive did. engine/lab/report/directive_result.hpp is the other half. */

import type { ServerName } from './servers.js';

export interface RepeatResult {
  directive: ':repeat';
  times: number;
  /** Less than `times` if it was cut short. */
  ran: number;
  errors: number;
  /** Its run was cancelled. A command that would wait for ever cuts it short too. */
  cancelled: boolean;
  /** The first line of the step's `reply`, as the terminal prints it. */
  replyText: string;
  /** Of its last command, or of its first if it was cut short, with the variables replaced. */
  words: string[];
}

export interface LostWrites {
  /** How many writes were lost. */
  lost: number;
  /** At most ten, each cut to 100 bytes. */
  firstLost: { db: number; words: string[]; isCut: boolean }[];
}

export interface RestartResult extends LostWrites {
  directive: ':crash' | ':failover' | ':start';
  /** Where the data came from. */
  source: 'nothing' | 'snapshot' | 'log' | 'replica';
  keys: number;
  /** It is a primary that a failover had replaced, and has come back as the replica. */
  rejoins?: boolean;
}

export interface MigrationResult {
  directive: ':migrate';
  slot: number;
  from: string;
  to: string;
  /** How many keys have moved, and how many have yet to. `left` is null once the slot has its new owner. */
  moved: number;
  left: number | null;
}

/** Sizes are lengths for `:bigkeys`, and bytes by MEMORY USAGE for `:memkeys`. */
export interface KeyScanResult {
  directive: ':bigkeys' | ':memkeys';
  keys: number;
  /** The length of all their names. */
  nameBytes: number;
  types: { type: string; keys: number; total: number; biggestKey: string | null; biggestSize: number }[];
}

export type DirectiveResult =
  | RepeatResult
  | RestartResult
  | KeyScanResult
  | { directive: ':advance'; durationMs: number }
  | { directive: ':client' | ':disconnect'; name: string }
  | { directive: ':replica'; lagMs: number }
  | { directive: ':as'; server: ServerName }
  | MigrationResult
  /** What the primaries that were replaced while they were cut off have lost. */
  | ({ directive: ':heal' } & LostWrites)
  /** `nodes` is left out for a cluster of one. */
  | { directive: ':cluster' | ':nodes'; nodes?: number }
  /** How far the node's clock is now ahead of the lab's. */
  | { directive: ':skew'; skewMs: number }
  /** A `:start` has no other fields if the node was running. */
  | { directive: ':deny' | ':reset' | ':node' | ':stop' | ':start' | ':partition' | ':fault' };
