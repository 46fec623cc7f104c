/** ioredis's socket in an explored run: it hands each command to the simulation, which decides when that runs. */
import { Duplex } from 'node:stream';
import type { Client, Library, Loss } from '../../core/program/client.js';
import { decodeExactly } from '../../core/text.js';
import { ReplyReader } from '../../core/resp.js';
import type { IoredisConnector } from '../ioredis-connector.js';
import type { RunContext } from './lab-time.js';

/** What a dead client's commands reject with. */
export const DEATH_ERROR = 'DIED this client has been killed, to see what its work leaves behind';
/** What ioredis sends on connecting. No race turns on these, and the second kind tell a reader nothing. */
const HANDSHAKE = /^(hello|auth|select|readonly|(info|client))$/i;
const OK = Buffer.from('+OK\r\n');
const NO_LINE = (): null => null;

/** One ioredis client, through all its sockets. */
class Link implements Library {
  readonly client: Client;
  socket: ExploredSocket | undefined;
  /** Commands that the simulation has been given and has not answered. */
  #unanswered = 0;
  #isShakingHands = true;
  #isDead = false;
  #isQuitting = false;

  constructor(
    readonly context: RunContext,
    name: string,
  ) {
    this.client = context.simulation.connect(name, this);
  }

  open(): ExploredSocket {
    this.#isShakingHands = true;
    this.#isQuitting = false;
    return (this.socket = new ExploredSocket(this));
  }

  send(words: string[]): void {
    const { simulation } = this.context;
    const [, handshake, untold] = (this.#isShakingHands && HANDSHAKE.exec(words[0]!)) || [];
    this.#isShakingHands &&= handshake !== undefined;
    if (!handshake || /^info$/i.test(handshake)) this.context.connecting.delete(this);
    if (this.#isDead) this.#refuse(1);
    else if (handshake) {
      const frames = simulation.sendAtOnce(this.client, words, !untold);
      process.nextTick(() => this.socket?.receive(frames));
    } else if (/^quit$/i.test(words[0]!)) {
      this.#isQuitting = true;
      process.nextTick(() => this.#quitIfAnswered());
    } else {
      this.#unanswered += 1;
      simulation.send(this.client, { words, line: NO_LINE });
    }
    this.context.stir();
  }

  reply(frames: Uint8Array): void {
    this.#unanswered -= 1;
    this.socket?.receive(frames);
    this.#quitIfAnswered();
  }

  message(frames: Uint8Array): void {
    this.socket?.receive(frames);
  }

  lose(loss: Loss): void {
    this.#isDead ||= loss === 'died';
    if (this.#isDead) this.#refuse(this.#unanswered);
    else this.socket?.destroy();
    this.#unanswered = 0;
  }

  /** ioredis has closed its socket, and may open another later. */
  hangUp(): void {
    this.#unanswered = 0;
    this.context.simulation.hangUp(this.client);
    this.socket?.destroy();
  }

  #quitIfAnswered(): void {
    if (!this.#isQuitting || this.#unanswered > 0) return;
    this.#isQuitting = false;
    this.socket?.receive(OK);
    this.hangUp();
  }

  /** A little later, so that a loop which tries again lets time pass. */
  #refuse(commands: number): void {
    const errors = Buffer.from(`-${DEATH_ERROR}\r\n`.repeat(commands));
    this.context.simulation.timeline.after(1, () => this.socket?.receive(errors));
  }
}

class ExploredSocket extends Duplex {
  connecting = true;

  constructor(private readonly link: Link) {
    super({ allowHalfOpen: false });
    link.context.simulation.timeline.after(0, () => {
      this.connecting = false;
      link.context.connecting.add(link);
      if (this.writable) this.emit('connect');
    });
    link.context.stir();
  }

  setNoDelay(): void {}
  setKeepAlive(): void {}
  setTimeout(): void {}

  receive(frames: Uint8Array): void {
    if (frames.length > 0 && !this.destroyed) this.push(frames);
  }

  override _read(): void {}

  /** ioredis writes whole commands. */
  override _write(chunk: Buffer, _encoding: string, done: () => void): void {
    for (const reader = new ReplyReader(chunk); !reader.done;)
      this.link.send(reader.next(decodeExactly) as string[]);
    done();
  }
}

/** A client has its `connectionName` in the story, or else a number. */
export function connectorFor(context: RunContext): IoredisConnector {
  let count = 0;
  return class {
    readonly #link: Link;

    constructor(options: unknown) {
      const { connectionName } = options as { connectionName?: string };
      count += 1;
      this.#link = new Link(
        context,
        /^[\w.-]{1,32}$/.test(connectionName || '?') ? connectionName! : `client-${count}`,
      );
    }

    check(): boolean {
      return true;
    }

    connect(): Promise<ExploredSocket> {
      return Promise.resolve(this.#link.open());
    }

    disconnect(): void {
      this.#link.hangUp();
    }
  };
}
