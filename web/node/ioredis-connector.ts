import { Duplex } from 'node:stream';
import timers from 'node:timers';
import type { Lab } from '../api/lab.js';
import type { PeerHandle, ConnectionManager } from '../api/connection-manager.js';
import { checkOptionNames } from '../api/options.js';
import { managerOf } from './manager-of.js';

/** ioredis's own type for this has a private member, which no class outside it could match. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type IoredisConnector = new (options: unknown) => any;

/** Those of ioredis's options that say where it connects. */
export interface ClientOptions {
  host?: string;
  port?: number;
  path?: string;
}

// Captured at load time, before fake timers can replace it.
const { setImmediate } = timers;

/**
 * The part of a socket that ioredis uses. A command runs as soon as it is written. Its reply is delivered in
 * a later turn of the event loop, so that a loop of awaited commands does not starve timers, or earlier if
 * the clock is about to move.
 */
class LabSocket extends Duplex {
  connecting = true;
  readonly #handle: PeerHandle | undefined;
  /** Null marks the end of the stream. */
  readonly #undelivered: (Buffer | null)[] = [];
  #isDelivering = false;

  /** Connects to the node at that place, or fails to with that error. */
  constructor(manager: ConnectionManager, place: number | Error) {
    super({ allowHalfOpen: false });
    if (typeof place !== 'number') {
      setImmediate(() => this.destroy(place));
      return;
    }
    this.#handle = manager.open(
      {
        receive: (replies) => this.#enqueue(Buffer.from(replies)),
        flush: () => this.#deliver(),
        ended: () => this.#enqueue(null),
      },
      { place },
    );
    setImmediate(() => {
      this.connecting = false;
      if (this.writable) this.emit('connect');
    });
  }

  setNoDelay(): void {}
  setKeepAlive(): void {}
  setTimeout(): void {}

  override _read(): void {}

  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    this.#handle?.send(chunk);
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.#handle?.close();
    done(error);
  }

  disconnect(): void {
    this.end();
    this.#handle?.close();
    // Until it has connected nobody reads it, and an unread stream never ends.
    this.resume();
  }

  #enqueue(chunk: Buffer | null): void {
    if (this.#undelivered.push(chunk) === 1) setImmediate(() => this.#deliver());
  }

  #deliver(): void {
    // An ioredis listener may move the clock, which calls this again, and ioredis's parser is not re-entrant.
    if (this.#isDelivering) return;
    this.#isDelivering = true;
    try {
      for (const chunk of this.#undelivered.splice(0)) this.push(chunk);
      // The stream would hand them to ioredis only at the next tick.
      while (this.readableFlowing && this.readableLength > 0) this.read();
    } finally {
      this.#isDelivering = false;
    }
  }
}

/** As a socket's, so that ioredis and the code above it take it for one. */
const refusal = (port: number): Error =>
  Object.assign(new Error(`connect ECONNREFUSED 127.0.0.1:${port}`), {
    code: 'ECONNREFUSED',
    syscall: 'connect',
  });

/** `port` is the one in ioredis's options, by which a cluster's client tells the nodes apart. */
function socketTo(manager: ConnectionManager, name: string | undefined, port: number | undefined): LabSocket {
  const { nodes } = manager.status();
  const isByPort = name === undefined && nodes.some(({ shard }) => shard > 0);
  const node =
    name === undefined
      ? (nodes.find((each) => isByPort && each.port === port) ?? nodes[0])
      : nodes.find((each) => each.name === name);
  return node && !node.refuses
    ? new LabSocket(manager, node.place)
    : new LabSocket(manager, refusal(node?.port ?? 0));
}

/** A connector to the lab that `find` gives for a client's options. */
export function connectorTo(
  find: (options: ClientOptions) => Lab | Promise<Lab>,
  node?: string,
): IoredisConnector {
  return class {
    #socket: LabSocket | undefined;
    #wanted = false;

    constructor(private readonly options: unknown) {}

    check(): boolean {
      return true;
    }

    async connect(): Promise<LabSocket> {
      const options = this.options as ClientOptions;
      this.#wanted = true;
      const found = find(options);
      const lab = 'then' in found ? await found : found;
      if (!this.#wanted) throw new Error('Connection is closed.');
      return (this.#socket = socketTo(managerOf(lab), node, options.port));
    }

    disconnect(): void {
      this.#wanted = false;
      this.#socket?.disconnect();
    }
  };
}

/**
 * For `new Redis({ Connector: ioredisConnector(lab) })`: ioredis 5 or 6 talks to the lab with no socket. It connects to
 * the node that is named, or among several primaries to the one with its `port`, or else to the first.
 */
export function ioredisConnector(lab: Lab, options: { node?: string } = {}): IoredisConnector {
  const manager = managerOf(lab);
  checkOptionNames('ioredisConnector', options, ['node']);
  if (options.node !== undefined) manager.nodeNamed(options.node);
  return connectorTo(() => lab, options.node);
}
