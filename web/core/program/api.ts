/** What a program is given. The editor shows these types and comments, so this file imports nothing. */

export type Argument = string | number | bigint | Uint8Array | null | Argument[] | Record<string, unknown>;

/** A reply's type depends on its command. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Result = any;

export interface ConnectOptions {
  /** Which of the lab's nodes, such as 'n2' or 'replica'. */
  node?: string;
  /** The numbered database. */
  db?: number;
  /** A command that has no reply after so many milliseconds rejects. It may still run. */
  commandTimeout?: number;
  /** Waiting commands reject after so many failed attempts to reconnect; with null, never. The default is 20. */
  maxRetriesPerRequest?: number | null;
  /** With false, commands reject at once while there is no connection. */
  enableOfflineQueue?: boolean;
}

/** It also has a method for each command, in lower case. */
export interface Chain {
  call(command: string, ...args: Argument[]): this;
  /** Sends the commands, and gives an error and a result for each. Null if a WATCH has been broken. */
  exec(): Promise<[error: Error | null, result: Result][] | null>;
  readonly length: number;
}

/** A client with the shape of ioredis's. It also has a method for each command, in lower case. */
export interface Redis {
  /** Sends any command. */
  call(command: string, ...args: Argument[]): Promise<Result>;
  /** Gathers commands to send together. Other clients' commands may come between them. */
  pipeline(commands?: Argument[][]): Chain;
  /** Gathers commands to run as one transaction. */
  multi(commands?: Argument[][]): Chain;
  /** Adds a method that runs this script. */
  defineCommand(name: string, definition: { lua: string; numberOfKeys?: number }): void;
  on(event: 'message' | 'smessage', listener: (channel: string, message: string) => unknown): this;
  on(event: 'pmessage', listener: (pattern: string, channel: string, message: string) => unknown): this;
  once(event: string, listener: (...args: string[]) => unknown): this;
  off(event: string, listener: (...args: string[]) => unknown): this;
  /** Another connection with the same options. */
  duplicate(options?: ConnectOptions): Redis;
  quit(): Promise<'OK'>;
  disconnect(): void;
  readonly status: 'ready' | 'reconnecting' | 'end';
}

/** A model of the store behind a cache. Its values are anything that JSON can hold. */
export interface Database {
  /** Null if there is no such row. */
  get(key: string): Promise<Result>;
  set(key: string, value: unknown): Promise<Result>;
  /** Whether there was such a row. */
  del(key: string): Promise<boolean>;
  /** Adds to a number in one step, and gives the sum. */
  incr(key: string, by?: number): Promise<number>;
  /** By default a call takes 10 ms, and holds one of 10 connections meanwhile. `rows` are stored at once. */
  configure(settings: { latency?: number; connections?: number; rows?: Record<string, unknown> }): void;
  readonly reads: number;
  readonly writes: number;
  /** How many calls wait for a connection now. */
  readonly waiting: number;
  readonly longestQueue: number;
}

export interface Measurer {
  /** Times the task on the lab's clock, and gives its result. */
  <Value>(name: string, task: (() => Value) | Promise<Value>): Promise<Awaited<Value>>;
  /** Notes a number, or with none counts an event. */
  (name: string, value?: number): void;
  /** The figures so far. */
  of(name: string): Record<'count' | 'perSecond' | 'errors' | 'p50' | 'p95' | 'p99' | 'max', number>;
}

export interface Tools {
  /** Opens a connection, which has a lane under that name. */
  connect: (name?: string, options?: ConnectOptions) => Redis;
  db: Database;
  /** Waits so many milliseconds on the lab's clock. */
  sleep: (milliseconds: number) => Promise<void>;
  /** The lab's clock in Unix milliseconds, as Date.now() gives it. */
  now: () => number;
  /** A number from 0 up to 1 that depends on the seed, as Math.random() gives it. */
  random: () => number;
  /** Unless the condition holds, the program fails with that message. */
  check: (condition: unknown, message?: string) => void;
  measure: Measurer;
  /** Does a directive such as ':crash' or ':fault down', and gives what it prints. */
  directive: (line: string) => string;
  /** For so many milliseconds the client sends nothing and hears nothing, as in a pause for garbage collection. */
  freeze: (client: Redis, milliseconds: number) => void;
  /** Its connection ends, and all its commands reject. */
  kill: (client: Redis) => void;
}

export type Program = (tools: Tools) => unknown;
