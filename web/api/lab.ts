import type { Bindings, WasmBytes } from '../core/bindings.js';
import type { ClientStep } from '../core/client-step.js';
import { copyBytes, LabConnection, type Connection } from './connection.js';
import { Engine } from '../core/engine.js';
import { faultWords, type Fault } from './fault.js';
import { Instances } from './instances.js';
import { checkOptionNames } from './options.js';
import type { RdbSummary } from '../core/rdb.js';
import { readReply, type Argument, type Reply } from '../core/resp.js';
import { CONNECTION_MANAGER, ConnectionManager } from './connection-manager.js';
import type { ServerName } from '../core/servers.js';
import { setupLines, type LabSetup } from '../core/setup.js';
import { SystemClock } from './system-clock.js';
import { decodeText, isBytes } from '../core/text.js';
import type { Inspection, InspectOptions, Step } from '../core/types.js';

export interface LabOptions extends LabSetup {
  /** The server whose commands, errors, encodings and RDB format it has. The default is the writer of `rdb`, or 'redis-8.8'. */
  as?: ServerName;
  /** Commands that it answers as unknown, as a managed host does: 'KEYS', 'CONFIG', 'CLIENT KILL'. */
  deny?: readonly string[];
  /** How many numbered databases it has. The default is 16, or as many as a loaded file needs. */
  databases?: number;
  /** Seeds all random choices, such as SPOP's. The default is 1. */
  seed?: number;
  /** Where the clock starts, in Unix milliseconds: 2026-01-01T00:00:00Z, or `Date.now()` for the system clock. */
  now?: number;
  /** 'manual' (the default) stands still until it is advanced; 'system' also follows `Date.now()`. */
  clock?: 'manual' | 'system';
  /** A dump.rdb to start from. Unless `now` is given, the clock starts at the moment when it was saved. */
  rdb?: Uint8Array;
}

export interface Clock {
  /** Unix milliseconds. */
  now(): number;
  /** Moves on by milliseconds or by a duration such as '1h30m', firing expiry and timeouts in order. */
  advance(duration: number | string): void;
}

/** A lab's whole state at one moment. It is immutable, and garbage-collected like any object. */
export interface Snapshot {
  /** The lab's clock when it was taken, in Unix milliseconds. */
  readonly time: number;
  /** Its size in bytes. */
  readonly byteLength: number;
}

/** A server in memory, or several on one clock. */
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
  /** Another client, of the first node unless one is named. It follows no redirections. */
  connect(options?: { node?: string }): Connection;
  /** Makes requests fail or wait, whoever sends them. Returns a function that removes the fault. */
  fault(fault: Fault): () => void;
  /**
   * Calls the listener for each answered request of a socket, a connector or a `connect()` client. Returns a
   * function that removes it.
   */
  onStep(listener: (step: ClientStep) => void): () => void;
  snapshot(): Snapshot;
  /**
   * Goes back to a snapshot of this lab or another. Connections stay open; a blocked command ends as if it had
   * timed out, and a WATCH is broken.
   */
  restore(snapshot: Snapshot): void;
  /**
   * All keys and function libraries, as a dump.rdb that its server loads. Deadlines are shifted so that each
   * key has the same time to live there as here, unless `now` was given or the deadlines came from a file.
   */
  saveRdb(): Uint8Array<ArrayBuffer>;
  /**
   * Replaces all keys and libraries by those of a dump.rdb from Redis, Valkey or `saveRdb`. The clock, the
   * settings and the connections stay. Throws an RdbError, and changes nothing, if it cannot load all of it.
   */
  loadRdb(file: Uint8Array): RdbSummary;
  /** Ends its connections and servers, and frees its memory. */
  close(): void;
}

/** Each snapshot's copy of the engine's memory, and `Date.now()` when it was taken. */
const snapshots = new WeakMap<Snapshot, { image: Uint8Array; systemTime: number }>();

/** In all labs, since a snapshot carries its faults into any of them. */
let faultsMade = 0;

class EngineLab implements Lab {
  readonly #engine: Engine;
  readonly #systemClock: SystemClock | null;
  readonly #manager: ConnectionManager;
  /**
   * Whether the user passed `now`. The lab's clock is then taken for the real time when saving an RDB file.
   */
  readonly #isClockSet: boolean;

  readonly clock: Clock = {
    now: () => this.#manager.act(() => this.#engine.now()),
    advance: (duration) =>
      this.#manager.act((onPause) => {
        const milliseconds = this.#toMilliseconds(duration);
        onPause?.();
        this.#engine.advance(milliseconds, onPause);
      }),
  };

  constructor(
    bindings: Bindings,
    { as, deny, databases, seed, now, clock = 'manual', rdb, ...setup }: LabOptions,
    release: () => void,
  ) {
    if (clock !== 'manual' && clock !== 'system') {
      throw new TypeError(`clock must be 'manual' or 'system', not ${JSON.stringify(clock)}.`);
    }
    const runningClock = clock === 'system';
    this.#systemClock = runningClock ? new SystemClock(Date.now()) : null;
    this.#engine = new Engine(bindings, {
      as,
      deny,
      databases,
      seed,
      now: now ?? this.#systemClock?.reading,
      runningClock,
    });
    for (const words of setupLines(setup)) this.#engine.setUp(words);
    this.#isClockSet = now !== undefined;
    if (rdb !== undefined) {
      const { opensAt, writersClock, server } = this.#engine.rdbHeader(rdb);
      if (as === undefined) this.#engine.answerAs(server);
      this.#engine.startAt(now ?? (runningClock ? opensAt : writersClock) ?? this.#engine.now());
      this.#engine.loadRdb(rdb);
    }
    this.#manager = new ConnectionManager(this.#engine, this.#systemClock);
    this.#manager.onClose(release);
  }

  get [CONNECTION_MANAGER](): ConnectionManager {
    return this.#manager;
  }

  call(...args: Argument[]): Reply {
    return this.#call(args, decodeText);
  }

  callBuffer(...args: Argument[]): Reply<Uint8Array> {
    return this.#call(args, copyBytes);
  }

  run(script: string): Step[] {
    if (typeof script !== 'string') throw new TypeError('A script is a string.');
    return this.#manager.act((onPause) => this.#engine.start(script).resume({}, onPause).steps);
  }

  inspect(key: string | Uint8Array, options?: InspectOptions): Inspection {
    if (typeof key !== 'string' && !isBytes(key)) throw new TypeError('A key is a string or a Uint8Array.');
    if (options !== undefined) checkOptionNames('inspect', options, ['node', 'db', 'offset', 'limit']);
    if (options?.node !== undefined) this.#manager.nodeNamed(options.node);
    return this.#manager.act(() => this.#engine.inspect(key, options));
  }

  connect(options: { node?: string } = {}): Connection {
    checkOptionNames('connect', options, ['node']);
    return new LabConnection(
      this.#manager,
      options.node === undefined ? 0 : this.#manager.nodeNamed(options.node).place,
    );
  }

  fault(fault: Fault): () => void {
    const name = `api-${++faultsMade}`;
    const words = faultWords(fault);
    this.#manager.act(() => this.#engine.direct([':fault', 'name', name, ...words]));
    return () => {
      if (!this.#manager.isClosed) this.#manager.act(() => this.#engine.direct([':fault', 'off', name]));
    };
  }

  onStep(listener: (step: ClientStep) => void): () => void {
    return this.#manager.onStep(listener);
  }

  snapshot(): Snapshot {
    return this.#manager.act(() => {
      const image = this.#engine.copyMemory();
      const snapshot = Object.freeze({ time: this.#engine.now(), byteLength: image.length });
      snapshots.set(snapshot, { image, systemTime: this.#systemClock?.reading ?? Date.now() });
      return snapshot;
    });
  }

  restore(snapshot: Snapshot): void {
    const state = snapshots.get(snapshot);
    if (!state) throw new TypeError('restore takes what snapshot() returned, in the same copy of kvlab.');
    this.#manager.act(() => {
      this.#engine.replaceMemory(state.image);
      // The time since then has passed for the snapshot too, which keeps the lab in step with `Date.now()`.
      this.#systemClock?.countFrom(state.systemTime);
      this.#manager.followSystemClock();
    });
  }

  saveRdb(): Uint8Array<ArrayBuffer> {
    return this.#manager.act(() =>
      this.#engine.saveRdb(this.#isClockSet ? undefined : (this.#systemClock?.reading ?? Date.now())),
    );
  }

  loadRdb(file: Uint8Array): RdbSummary {
    return this.#manager.act(() => this.#engine.loadRdb(file));
  }

  close(): void {
    this.#manager.close();
  }

  #call<Bulk>(args: Argument[], bulk: (bytes: Uint8Array) => Bulk): Reply<Bulk> {
    return this.#manager.act((onPause) => {
      const reader = this.#engine.call(args, onPause);
      if (reader) return readReply(reader, bulk);
      throw new Error(
        `${String(args[0])} would wait for ever. To block while others go on, use lab.connect().`,
      );
    });
  }

  #toMilliseconds(duration: number | string): number {
    if (typeof duration !== 'string') return duration;
    const milliseconds = this.#engine.parseDuration(duration);
    if (milliseconds !== null) return milliseconds;
    throw new RangeError(`${JSON.stringify(duration)} is not a duration such as '250ms', '90s' or '1h30m'.`);
  }
}

/** Makes `createLab` for a host. Each lab has an instance to itself: a copy of its memory is an exact snapshot. */
export function labFactory(load: () => Promise<WasmBytes>): (options?: LabOptions) => Promise<Lab> {
  let loading: Promise<Instances> | undefined;
  return async (options = {}) => {
    checkOptionNames('createLab', options, [
      'seed',
      'now',
      'clock',
      'rdb',
      'as',
      'deny',
      'databases',
      'cluster',
      'nodes',
      'replicas',
      'config',
    ]);
    loading ??= load()
      .then((wasm) => Instances.of(wasm))
      .catch((error: unknown) => {
        loading = undefined;
        throw error;
      });
    const instances = await loading;
    const bindings = await instances.take();
    return new EngineLab(bindings, options, () => instances.giveBack(bindings));
  };
}
