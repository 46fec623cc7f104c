import type { Engine } from './engine.js';
import { encodeCommand, ReplyError, ReplyReader, type Argument, type Reply } from './resp.js';
import { decodeText } from './text.js';

/** Another client of a lab. Its calls are answered in order, and may block. */
export interface Connection {
  /** Rejects with a ReplyError for an error reply. */
  call(...args: Argument[]): Promise<Reply>;
  callBuffer(...args: Argument[]): Promise<Reply<Uint8Array>>;
  /** Calls that still wait are rejected. */
  close(): void;
}

export const copyBytes = (bytes: Uint8Array): Uint8Array => bytes.slice();

interface PendingCall {
  settle(reader: ReplyReader): void;
  reject(error: Error): void;
}

const NOTHING = new Uint8Array(0);
const closedError = (): Error => new Error('This connection is closed.');

export class LabConnection implements Connection {
  #handle: number | null;
  readonly #pending: PendingCall[] = [];

  /** `act` wraps each use of the engine, so that the lab can keep its clock and its other clients up to date. */
  constructor(
    private readonly engine: Engine,
    private readonly act: (action: () => void) => void,
    private readonly waiting: Set<LabConnection>,
  ) {
    this.#handle = engine.connect();
  }

  call(...args: Argument[]): Promise<Reply> {
    return this.#send(args, decodeText);
  }

  callBuffer(...args: Argument[]): Promise<Reply<Uint8Array>> {
    return this.#send(args, copyBytes);
  }

  close(): void {
    if (this.#handle !== null) this.engine.disconnect(this.#handle);
    this.#handle = null;
    for (const call of this.#pending.splice(0)) call.reject(closedError());
    this.waiting.delete(this);
  }

  /** Settles the calls that have been answered. */
  exchange(request: Uint8Array = NOTHING): void {
    const replies = this.#handle === null ? null : this.engine.exchange(this.#handle, request);
    if (!replies) return this.close();
    const reader = new ReplyReader(replies);
    while (!reader.done && this.#pending.length > 0) this.#pending.shift()?.settle(reader);
    if (this.#pending.length > 0) this.waiting.add(this);
    else this.waiting.delete(this);
  }

  #send<Bulk>(args: Argument[], bulk: (bytes: Uint8Array) => Bulk): Promise<Reply<Bulk>> {
    return new Promise((resolve, reject) => {
      const request = encodeCommand(args);
      this.act(() => {
        // What was pushed unasked must not be taken for this call's reply.
        this.exchange();
        const settle = (reader: ReplyReader): void => {
          const reply = reader.next(bulk);
          if (reply instanceof ReplyError) reject(reply);
          else resolve(reply);
        };
        this.#pending.push({ settle, reject });
        this.exchange(request);
      });
    });
  }
}
