import { encodeCommand, readReply, ReplyReader, type Argument, type Reply } from '../core/resp.js';
import { subscribe, type PeerHandle, type ConnectionManager } from './connection-manager.js';
import { SHARED_BYTES, sharedCopies } from '../core/shared-copy.js';
import { decodeText } from '../core/text.js';

/** A message published to a channel that a connection has subscribed to. */
export interface Message {
  channel: string;
  /** The pattern of PSUBSCRIBE that matched; otherwise null. */
  pattern: string | null;
  text: string;
  bytes: Uint8Array;
}

/** Another client of a lab. Its calls are answered in order, and may block. */
export interface Connection {
  /** Rejects with a ReplyError for an error reply. */
  call(...args: Argument[]): Promise<Reply>;
  callBuffer(...args: Argument[]): Promise<Reply<Uint8Array>>;
  /**
   * Calls the listener for each message of SUBSCRIBE, PSUBSCRIBE and SSUBSCRIBE. Returns a function that
   * removes it.
   */
  onMessage(listener: (message: Message) => void): () => void;
  /** The same for the keys that CLIENT TRACKING invalidates; null stands for all. */
  onInvalidate(listener: (keys: string[] | null) => void): () => void;
  /** Closes the connection, and rejects its pending calls. */
  close(): void;
}

export const copyBytes = (bytes: Uint8Array): Uint8Array => bytes.slice();

const payloadOf = sharedCopies((bytes) => ({ text: decodeText(bytes), bytes }));

function toMessage(parts: Uint8Array[]): Message {
  const [bytes = new Uint8Array(0), channel = bytes, pattern] = parts.slice(1).reverse();
  const names = { channel: decodeText(channel), pattern: pattern ? decodeText(pattern) : null };
  const payload = payloadOf(bytes);
  if (bytes.length < SHARED_BYTES) return { ...names, ...payload };
  // A listener may change its bytes, so one that asks for them gets its own.
  let own: Uint8Array | undefined;
  return {
    ...names,
    text: payload.text,
    get bytes() {
      return (own ??= payload.bytes.slice());
    },
  };
}

interface PendingCall {
  settle(reply: Uint8Array): void;
  reject(error: unknown): void;
}

const closedError = (): Error => new Error('This connection is closed.');

export class LabConnection implements Connection {
  readonly #manager: ConnectionManager;
  #handle: PeerHandle | null;
  /** The oldest first. A Set, as shifting a long array is slow. */
  readonly #pending = new Set<PendingCall>();
  readonly #listeners = new Set<{ listener: (message: Message) => void }>();
  readonly #cacheListeners = new Set<{ listener: (keys: string[] | null) => void }>();

  constructor(manager: ConnectionManager, place: number) {
    this.#manager = manager;
    const peer = { receive: (bytes: Uint8Array) => this.#receive(bytes), ended: () => this.#ended() };
    this.#handle = manager.open(peer, { style: 'enveloped', place });
  }

  call(...args: Argument[]): Promise<Reply> {
    return this.#send(args, decodeText);
  }

  callBuffer(...args: Argument[]): Promise<Reply<Uint8Array>> {
    return this.#send(args, copyBytes);
  }

  onMessage(listener: (message: Message) => void): () => void {
    return subscribe(this.#listeners, listener);
  }

  onInvalidate(listener: (keys: string[] | null) => void): () => void {
    return subscribe(this.#cacheListeners, listener);
  }

  close(): void {
    this.#handle?.close();
  }

  #send<Bulk>(args: Argument[], bulk: (bytes: Uint8Array) => Bulk): Promise<Reply<Bulk>> {
    return new Promise((resolve, reject) => {
      const request = encodeCommand(args);
      if (!this.#handle) throw closedError();
      this.#pending.add({ settle: (reply) => resolve(readReply(new ReplyReader(reply), bulk)), reject });
      this.#handle.send(request);
    });
  }

  #receive(bytes: Uint8Array): void {
    const calls = this.#pending.values();
    for (const reader = new ReplyReader(bytes); !reader.done;) {
      const frame = reader.next((view) => view);
      if (ArrayBuffer.isView(frame)) {
        this.#settle(calls.next().value as PendingCall, frame);
      } else if (Array.isArray(frame)) {
        this.#announce(frame);
      }
    }
  }

  /** In both protocols, a message ends with a string, and an invalidation with its keys or null. */
  #announce(push: unknown[]): void {
    const payload = push.at(-1);
    if (ArrayBuffer.isView(payload)) {
      if (this.#listeners.size > 0) this.#manager.emit(this.#listeners, toMessage(push as Uint8Array[]));
    } else if (typeof payload === 'object' && this.#cacheListeners.size > 0) {
      const keys = (payload as Uint8Array[] | null)?.map((key) => decodeText(key));
      this.#manager.emit(this.#cacheListeners, keys ?? null);
    }
  }

  #settle(call: PendingCall, reply: Uint8Array): void {
    this.#pending.delete(call);
    try {
      call.settle(reply);
    } catch (error) {
      call.reject(error);
    }
  }

  #ended(): void {
    this.#handle = null;
    for (const call of this.#pending) call.reject(closedError());
    this.#pending.clear();
  }
}
