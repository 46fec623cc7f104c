/** What a program's sandbox and its host say to each other, as JSON. A `stack` is that of the call which it came from. */
import type { Loss } from './client.js';
import type { DatabaseCall, DatabaseSettings } from './database.js';
import type { MeasureKind } from './measures.js';

/** An error of the server is `{ error }`. */
export type WireReply = string | number | null | { error: string } | WireReply[];

export interface Thrown {
  name: string;
  message: string;
  stack: string;
}

export type GuestCall =
  | [kind: 'connect', name: string, node: string | null]
  | [kind: 'send', client: string, words: string[], stack: string]
  | [kind: 'close' | 'kill', client: string]
  | [kind: 'freeze', client: string, milliseconds: number]
  | [kind: 'timer', id: number, milliseconds: number]
  | [kind: 'clear', id: number]
  | [kind: 'db', id: number, name: DatabaseCall, key: string, value: string, stack: string]
  | [kind: 'db-set-up', settings: Partial<DatabaseSettings>, rows: [key: string, value: string][]]
  | [kind: 'db-figures']
  | [kind: 'measure', name: string, measured: MeasureKind, value: number, failed: boolean]
  | [kind: 'summary', name: string]
  | [kind: 'directive', text: string, stack: string]
  | [kind: 'log', text: string]
  | [kind: 'options', options: unknown]
  | [kind: 'check', message: string, stack: string]
  | [kind: 'end', thrown: Thrown | null];

/** The answer to a call, unless it has none. */
export interface HostAnswer {
  value: unknown;
  now: number;
}

export type HostNews =
  | [kind: 'start', entry: string, startedAt: number, seed: number, commands: string]
  | [kind: 'reply' | 'message', client: string, replies: WireReply[]]
  | [kind: 'lose', client: string, loss: Loss]
  /** Of a timer or a call to db. */
  | [kind: 'wake', id: number, result?: string]
  /** Asks for the stack of a promise that nothing has settled. */
  | [kind: 'stuck'];

/** The name of what a dead client's commands reject with. */
export const DEATH = 'WorkerDied';
