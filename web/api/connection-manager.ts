import type { ClientStep } from '../core/client-step.js';
import type { ConnectOptions, LabStatus, NodeStatus } from '../core/engine-types.js';
import { END_OF_TIME, type Engine, type OnPause } from '../core/engine.js';
import type { SystemClock } from './system-clock.js';

/** The client's side of a connection. Except for `flush`, its methods must not use the lab. */
export interface Peer {
  /** The bytes are valid only during the call. */
  receive(replies: Uint8Array): void;
  /** Backpressure. A full peer receives nothing until it calls `send` again, with or without a request. */
  isFull?(): boolean;
  /**
   * Whether a full peer can still take data, because the event loop has not yet had a turn in which to drain
   * it.
   */
  canBuffer?(): boolean;
  /**
   * Called before the clock moves. A peer that normally delivers replies in a later turn of the event loop
   * must deliver them now.
   */
  flush?(): void;
  /** Either side has closed the connection, and all its replies have been received. */
  ended(): void;
}

/** The peer's handle on its connection. */
export interface PeerHandle {
  send(request?: Uint8Array): void;
  close(): void;
}

/**
 * The property under which a lab exposes its connection manager. It is a registered symbol because
 * `kvlab/node` is a separate bundle from the lab's, and one may be ESM while the other is CommonJS.
 */
export const CONNECTION_MANAGER = Symbol.for('kvlab.connections');

const NOTHING = new Uint8Array(0);

/** Adds a listener, and returns a function that removes it. */
export function subscribe<Listener>(listeners: Set<{ listener: Listener }>, listener: Listener): () => void {
  if (typeof listener !== 'function') throw new TypeError('A listener is a function.');
  const entry = { listener };
  listeners.add(entry);
  return () => void listeners.delete(entry);
}

/**
 * Runs around every use of the engine: it advances a lab that follows the system clock, delivers pending
 * replies to the connections, and calls users' listeners.
 */
export class ConnectionManager {
  readonly #peers = new Map<number, Peer>();
  readonly #stepListeners = new Set<{ listener: (step: ClientStep) => void }>();
  readonly #closeListeners = new Set<{ listener: () => void }>();
  readonly #nodeListeners = new Set<{ listener: (count: number) => void }>();
  #nodeCount = 0;
  readonly #listenerCalls: (() => void)[] = [];
  /** Handles of the peers that have received replies since their last `flush`. */
  readonly #unflushed = new Set<number>();
  /**
   * Sockets whose replies wait until the clock has stopped moving, since a socket cannot drain during a call.
   */
  readonly #postponed = new Set<number>();
  /** The handle of the connection whose requests are running, or 0. */
  #sender = 0;
  #paused = false;
  #callingListeners = false;
  #closed = false;

  constructor(
    readonly engine: Engine,
    private readonly systemClock: SystemClock | null,
  ) {}

  /** Wraps each use of the engine. An action that moves the clock should pass `onPause` on to the engine. */
  act<Result>(action: (onPause?: OnPause) => Result): Result {
    // This may run inside a client's write, where flushing a peer would re-enter the client's library.
    if (!this.#paused) this.followSystemClock(this.#pauseIfUseful(this.#serveInPause));
    try {
      return action(this.#pauseIfUseful(this.#flushInPause));
    } finally {
      if (this.#peers.size > 0) this.#serveReady();
      if (this.systemClock && !this.#closed) this.#setAlarm();
      if (this.#nodeListeners.size > 0 && !this.#closed) this.#announceNodes();
      this.#callListeners();
    }
  }

  followSystemClock(onPause?: OnPause): void {
    const elapsed = this.systemClock?.elapsed();
    if (elapsed) this.engine.advance(Math.min(elapsed, END_OF_TIME - this.engine.now()), onPause);
  }

  open(peer: Peer, options: ConnectOptions): PeerHandle {
    const handle = this.act(() => this.engine.connect(options));
    this.#peers.set(handle, peer);
    return {
      send: (request = NOTHING) => {
        if (!this.#peers.has(handle)) return;
        this.#sender = handle;
        this.act(() => this.#exchange(handle, request));
        this.#sender = 0;
      },
      close: () => {
        if (!this.#peers.has(handle)) return;
        this.#disconnect(handle);
        this.#setAlarm();
      },
    };
  }

  /**
   * Queues a call of each listener. They run in order, once the engine is idle and they may safely use it.
   */
  emit<Event>(listeners: Set<{ listener: (event: Event) => void }>, event: Event): void {
    for (const entry of listeners)
      this.#listenerCalls.push(() => listeners.has(entry) && entry.listener(event));
  }

  onStep(listener: (step: ClientStep) => void): () => void {
    const unsubscribe = subscribe(this.#stepListeners, listener);
    this.engine.reportSteps(true);
    return () => {
      unsubscribe();
      if (!this.#closed) this.engine.reportSteps(this.#stepListeners.size > 0);
    };
  }

  get isClosed(): boolean {
    return this.#closed;
  }

  status(): LabStatus {
    return this.engine.status();
  }

  nodeNamed(name: string): NodeStatus {
    const { nodes } = this.status();
    const node = nodes.find((each) => each.name === name);
    if (node) return node;
    throw new RangeError(
      `There is no node ${JSON.stringify(name)}. The lab has ${nodes.map((each) => each.name).join(', ')}.`,
    );
  }

  /** Calls the listener with the number of places for nodes: at once, and whenever it changes. */
  onNodes(listener: (count: number) => void): () => void {
    listener((this.#nodeCount = this.engine.nodeCount()));
    return subscribe(this.#nodeListeners, listener);
  }

  setPort(place: number, port: number): void {
    this.engine.setPort(place, port);
  }

  onClose(listener: () => void): () => void {
    if (this.#closed) throw new Error('This lab is closed.');
    return subscribe(this.#closeListeners, listener);
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    for (const handle of this.#peers.keys()) this.#disconnect(handle);
    for (const { listener } of this.#closeListeners) listener();
    this.#setAlarm();
    this.engine.close();
  }

  /**
   * Pausing the clock is pointless with no peers, and inside a listener, which holds up all other listeners.
   */
  #pauseIfUseful(onPause: OnPause): OnPause | undefined {
    return this.#peers.size > 0 && !this.#callingListeners ? onPause : undefined;
  }

  readonly #serveInPause = (): void => this.#pause(() => this.#callListeners());
  readonly #flushInPause = (): void => this.#pause(() => this.#flushPeers());

  #pause(callListeners: () => void): void {
    this.#paused = true;
    try {
      this.#serveReady();
      callListeners();
    } finally {
      this.#paused = false;
    }
  }

  #flushPeers(): void {
    // Each peer is flushed once, or a client that answers every reply with a command would keep the clock
    // from moving.
    for (const handle of this.#unflushed) this.#listenerCalls.push(() => this.#peers.get(handle)?.flush?.());
    this.#unflushed.clear();
    this.#callListeners();
  }

  #serveReady(): void {
    if (!this.#paused && this.#postponed.size > 0) {
      for (const handle of this.#postponed) this.#serve(handle);
      this.#postponed.clear();
    }
    for (let handle; (handle = this.engine.takeReady());) this.#serve(handle);
  }

  #serve(handle: number): void {
    const peer = this.#peers.get(handle);
    // A full peer's own pipelined requests must wait. Messages from other clients go on while it can buffer
    // them.
    const isFull = peer?.isFull?.() && (handle === this.#sender || !peer.canBuffer?.());
    if (this.#paused && peer?.isFull) this.#postponed.add(handle);
    else if (isFull && this.engine.isOpen(handle)) this.engine.markBehind(handle);
    else this.#exchange(handle, NOTHING);
  }

  #exchange(handle: number, request: Uint8Array): void {
    const replies = this.engine.exchange(handle, request);
    const peer = this.#peers.get(handle);
    if (replies?.length) peer?.receive(replies);
    if (replies?.length && peer?.flush) this.#unflushed.add(handle);
    if (!replies) this.#disconnect(handle);
    if (this.#stepListeners.size === 0) return;
    for (const step of this.engine.takeSteps()) this.emit(this.#stepListeners, step);
  }

  #disconnect(handle: number): void {
    const peer = this.#peers.get(handle);
    this.#peers.delete(handle);
    this.#unflushed.delete(handle);
    this.engine.disconnect(handle);
    peer?.ended();
  }

  #announceNodes(): void {
    const count = this.engine.nodeCount();
    if (count !== this.#nodeCount) this.emit(this.#nodeListeners, (this.#nodeCount = count));
  }

  #setAlarm(): void {
    const isNeeded = !this.#closed && (this.#peers.size > 0 || this.engine.hasDumpFile);
    this.systemClock?.setAlarm(isNeeded ? this.engine.timeToAlarm() : null, this.#onAlarm);
  }

  readonly #onAlarm = (): void => {
    if (this.#closed) return;
    this.followSystemClock(this.#pauseIfUseful(this.#flushInPause));
    if (!this.#closed) this.act(() => {});
    // Under fake timers the next alarm may come before the event loop turns.
    this.#flushPeers();
  };

  #callListeners(): void {
    if (this.#callingListeners || this.#listenerCalls.length === 0) return;
    this.#callingListeners = true;
    // A listener may queue more calls, which this loop then runs too.
    for (const call of this.#listenerCalls) {
      try {
        call();
      } catch (error) {
        // The caller that triggered the listener did not cause the error, so it becomes an unhandled
        // rejection.
        void Promise.resolve().then(() => {
          throw error;
        });
      }
    }
    this.#listenerCalls.length = 0;
    this.#callingListeners = false;
  }
}
