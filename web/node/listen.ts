import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { getSystemErrorMap } from 'node:util';
import type { Lab } from '../api/lab.js';
import { checkOptionNames } from '../api/options.js';
import type { ConnectionManager } from '../api/connection-manager.js';
import { endpoint, SocketPeer } from './socket-peer.js';
import { managerOf } from './manager-of.js';

export interface ListenOptions {
  /** 0, the default, is any free port. */
  port?: number;
  /** 127.0.0.1 unless given. */
  host?: string;
}

export interface LabServer {
  readonly host: string;
  readonly port: number;
  /** Such as 'redis://127.0.0.1:49152'. */
  readonly url: string;
  /** One for each node, in the order in which they were made. `url` is the first. */
  readonly urls: string[];
  /** The same by the nodes' present names, such as 'n2' or 'replica'. */
  readonly nodes: Record<string, string>;
  /** Settles once the nodes that have been added since `listen` have their ports too. */
  ready(): Promise<void>;
  /** Stops listening and ends its connections. The lab stays open. */
  close(): Promise<void>;
}

export const LOOPBACK = '127.0.0.1';
const LAST_PORT = 65_535;

function checkOptions(options: ListenOptions): Required<ListenOptions> {
  checkOptionNames('listen', options, ['port', 'host']);
  const { port = 0, host = LOOPBACK } = options;
  if (!Number.isInteger(port) || port < 0 || port > LAST_PORT) {
    throw new RangeError(`port must be a whole number from 0 to ${LAST_PORT}, not ${JSON.stringify(port)}.`);
  }
  // Node would take an empty host for every interface.
  if (typeof host !== 'string' || host === '') throw new TypeError('host must be an address or a name.');
  return { port, host };
}

function cannotListen(cause: NodeJS.ErrnoException, address: string): Error {
  const { code, errno = 0 } = cause;
  const reason = getSystemErrorMap().get(errno)?.[1] ?? cause.message;
  return Object.assign(new Error(`Cannot listen on ${address}: ${reason}.`, { cause }), { code, errno });
}

/** Serves each node of a lab over TCP, in RESP2 and RESP3, until the server or the lab is closed. */
export async function listen(lab: Lab, options: ListenOptions = {}): Promise<LabServer> {
  return listenOn(managerOf(lab), options);
}

/** The port of the node at one place, with its sockets. */
class NodePort {
  readonly #sockets = new Map<Socket, SocketPeer | null>();
  readonly #server = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => this.#accept(socket));
  readonly closed = new Promise<void>((resolve) => this.#server.once('close', resolve));
  address: AddressInfo | undefined;

  constructor(
    private readonly manager: ConnectionManager,
    private readonly place: number,
  ) {}

  async open(port: number, host: string): Promise<AddressInfo> {
    await once(this.#server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
      throw cannotListen(error, endpoint(host, port));
    });
    // An error here, such as running out of file descriptors, loses only the connection that was being
    // accepted.
    this.#server.on('error', (error) => process.emitWarning(error));
    return (this.address = this.#server.address() as AddressInfo);
  }

  close(): void {
    this.#server.close();
    for (const [socket, peer] of this.#sockets) {
      peer?.close();
      socket.destroy();
    }
  }

  #accept(socket: Socket): void {
    // Errors can be ignored, since 'close' follows each one.
    socket.on('error', () => {}).on('close', () => this.#sockets.delete(socket));
    try {
      this.#sockets.set(socket, new SocketPeer(this.manager, socket, this.place));
    } catch (error) {
      this.#sockets.set(socket, null);
      if ((error as Error).name === 'RangeError') socket.write('-ERR max number of clients reached\r\n');
      socket.destroySoon();
    }
  }
}

const urlOf = ({ address, port }: AddressInfo): string => `redis://${endpoint(address, port)}`;

/** For the command line; not part of the package's API. */
export async function listenOn(manager: ConnectionManager, options: ListenOptions): Promise<LabServer> {
  const { port, host } = checkOptions(options);
  const ports = [new NodePort(manager, 0)];
  const first = await ports[0]!.open(port, host);
  const unsubscribers: (() => void)[] = [];
  let isStopped = false;
  const stop = (): void => {
    isStopped = true;
    for (const unsubscribe of unsubscribers) unsubscribe();
    for (const each of ports) each.close();
  };

  /** A later node takes the next port after the one that was asked for, or any if that is not free. */
  const openPort = async (place: number): Promise<void> => {
    const nodePort = (ports[place] = new NodePort(manager, place));
    const wanted = port > 0 && port + place <= LAST_PORT ? port + place : 0;
    const bound = await nodePort.open(wanted, first.address).catch(() => nodePort.open(0, first.address));
    if (isStopped) nodePort.close();
    else manager.setPort(place, bound.port);
  };
  let opened: Promise<unknown> = Promise.resolve();
  const openPorts = (count: number): void => {
    const opening = [opened];
    while (ports.length < count) opening.push(openPort(ports.length));
    opened = Promise.all(opening);
    // Whoever awaits `ready` hears of a failure.
    opened.catch(() => {});
  };
  try {
    unsubscribers.push(manager.onClose(stop));
    manager.setPort(0, first.port);
    unsubscribers.push(manager.onNodes(openPorts));
    await opened;
  } catch (error) {
    stop();
    throw error;
  }

  const namedUrls = (): [string, string][] =>
    (isStopped ? [] : manager.status().nodes).flatMap(({ name, place }) => {
      const address = ports[place]?.address;
      return address ? [[name, urlOf(address)]] : [];
    });
  return {
    host: first.address,
    port: first.port,
    url: urlOf(first),
    get urls() {
      return namedUrls().map(([, url]) => url);
    },
    get nodes() {
      return Object.fromEntries(namedUrls());
    },
    async ready() {
      await opened;
    },
    async close() {
      stop();
      await Promise.all(ports.filter(({ address }) => address).map(({ closed }) => closed));
    },
  };
}
