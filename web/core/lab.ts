import type { Bindings } from './bindings.js';
import { copyBytes, LabConnection, type Connection } from './connection.js';
import { Engine } from './engine.js';
import { ReplyError, ReplyReader, type Argument, type Reply } from './resp.js';
import { decodeText } from './text.js';
import type { Inspection, InspectOptions, Step } from './types.js';

export interface LabOptions {
  /** Decides all that Redis leaves to chance. 1 unless given. */
  seed?: number;
  /** Where the clock starts, in Unix milliseconds: 2026-01-01T00:00:00Z, or `Date.now()` for the system clock. */
  now?: number;
  /** 'manual' (the default) stands still until it is advanced; 'system' also follows `Date.now()`. */
  clock?: 'manual' | 'system';
}

export interface Clock {
  /** Unix milliseconds. */
  now(): number;
  /** Moves on by milliseconds or by a duration such as '1h30m', firing expiry and timeouts in order. */
  advance(duration: number | string): void;
}

/** One server, in memory. */
export interface Lab {
  readonly clock: Clock;
  /**
   * Runs a command as the client 'main', and throws a ReplyError for an error reply. Integers past 2^53 are
   * bigints. A command that blocks moves the clock to its timeout, and throws if it has none.
   */
  call(...args: Argument[]): Reply;
  /** As `call`, with bulk strings as bytes. */
  callBuffer(...args: Argument[]): Reply<Uint8Array>;
  /** Runs a script, starting as the client 'main'. */
  run(script: string): Step[];
  /** A key and a page of its value. Changes nothing, so it also sees an expired key that is still in memory. */
  inspect(key: string | Uint8Array, options?: InspectOptions): Inspection;
  connect(): Connection;
  /** Frees the lab's memory. */
  close(): void;
}

const LONGEST_TIMER = 2 ** 31 - 1;

class EngineLab implements Lab {
  readonly #engine: Engine;
  /** Connections with calls that have not been answered. */
  readonly #waiting = new Set<LabConnection>();
  /** `Date.now()` as last seen; null for a manual clock. */
  #systemTime: number | null;
  #timer: Parameters<typeof clearTimeout>[0];

  readonly clock: Clock = {
    now: () => this.#act(() => this.#engine.now()),
    advance: (duration) => this.#act(() => this.#engine.advance(this.#toMilliseconds(duration))),
  };

  constructor(bindings: Bindings, { seed, now, clock = 'manual' }: LabOptions) {
    if (clock !== 'manual' && clock !== 'system') {
      throw new TypeError(`clock must be 'manual' or 'system', not ${JSON.stringify(clock)}.`);
    }
    const runningClock = clock === 'system';
    this.#systemTime = runningClock ? Date.now() : null;
    this.#engine = new Engine(bindings, { seed, now: now ?? this.#systemTime ?? undefined, runningClock });
  }

  call(...args: Argument[]): Reply {
    return this.#call(args, decodeText);
  }

  callBuffer(...args: Argument[]): Reply<Uint8Array> {
    return this.#call(args, copyBytes);
  }

  run(script: string): Step[] {
    if (typeof script !== 'string') throw new TypeError('A script is a string.');
    return this.#act(() => this.#engine.start(script).resume().steps);
  }

  inspect(key: string | Uint8Array, options?: InspectOptions): Inspection {
    return this.#act(() => this.#engine.inspect(key, options));
  }

  connect(): Connection {
    return new LabConnection(this.#engine, (action) => this.#act(action), this.#waiting);
  }

  close(): void {
    for (const connection of this.#waiting) connection.close();
    clearTimeout(this.#timer);
    this.#engine.close();
  }

  #call<Bulk>(args: Argument[], bulk: (bytes: Uint8Array) => Bulk): Reply<Bulk> {
    return this.#act(() => {
      const bytes = this.#engine.call(args);
      if (!bytes) {
        throw new Error(
          `${String(args[0])} would wait for ever. To block while others go on, use lab.connect().`,
        );
      }
      const reply = bytes.length === 0 ? null : new ReplyReader(bytes).next(bulk);
      if (reply instanceof ReplyError) throw reply;
      return reply;
    });
  }

  #toMilliseconds(duration: number | string): number {
    if (typeof duration !== 'string') return duration;
    const milliseconds = this.#engine.parseDuration(duration);
    if (milliseconds !== null) return milliseconds;
    throw new RangeError(`${JSON.stringify(duration)} is not a duration such as '250ms', '90s' or '1h30m'.`);
  }

  #act<Result>(action: () => Result): Result {
    this.#followSystemClock();
    try {
      return action();
    } finally {
      if (this.#waiting.size > 0 || this.#timer !== undefined) this.#serveWaiting();
    }
  }

  /** Only forward moves count, so a clock that is set back, as fake timers do, goes on from where it was. */
  #followSystemClock(): void {
    if (this.#systemTime === null) return;
    const elapsed = Date.now() - this.#systemTime;
    this.#systemTime += elapsed;
    if (elapsed > 0) this.#engine.advance(elapsed);
  }

  #serveWaiting(): void {
    for (const connection of this.#waiting) connection.exchange();
    if (this.#systemTime === null) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const next = this.#waiting.size > 0 ? this.#engine.status().nextEvent : null;
    if (!next) return;
    const delay = Math.min(next.at - this.#engine.now(), LONGEST_TIMER);
    this.#timer = setTimeout(() => this.clock.now(), delay);
  }
}

/** Makes `createLab` for a host. The module is loaded once, and all labs live in it. */
export function labFactory(load: () => Promise<Bindings>): (options?: LabOptions) => Promise<Lab> {
  let loading: Promise<Bindings> | undefined;
  return async (options = {}) => {
    loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return new EngineLab(await loading, options);
  };
}
