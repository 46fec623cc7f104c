import { isIPv6, type Socket } from 'node:net';
import timers from 'node:timers';
import type { PeerHandle, Peer, ConnectionManager } from '../api/connection-manager.js';
import { sharedCopies } from '../core/shared-copy.js';

/**
 * How much of a client's requests is read ahead while it does not read its replies. Without this, a client that
 * writes a whole pipeline before it reads would wait for us while we wait for it.
 */
const READ_AHEAD_BYTES = 64 * 2 ** 20;
/** Counted for each held chunk on top of its bytes, so that millions of tiny chunks also reach the limit. */
const CHUNK_OVERHEAD = 256;

/** How much may be written to a full socket while synchronous code keeps the event loop from draining it. */
const UNWRITTEN_BYTES = 32 * 2 ** 20;

// Captured at load time, before fake timers can replace it.
const { setImmediate } = timers;

const copyOf = sharedCopies((copy) => copy);

export const endpoint = (host = '', port = 0): string => `${isIPv6(host) ? `[${host}]` : host}:${port}`;

/** One socket as a client of a lab. Its commands run only as fast as it reads their replies. */
export class SocketPeer implements Peer {
  readonly #handle: PeerHandle;
  /** Requests that wait for the client to read, the oldest first. */
  readonly #held = new Set<Buffer>();
  #heldBytes = 0;
  #filledInThisTurn = false;

  /** Throws if the lab takes no more clients. */
  constructor(
    manager: ConnectionManager,
    private readonly socket: Socket,
    place: number,
  ) {
    this.#handle = manager.open(this, {
      style: 'paced',
      place,
      address: endpoint(socket.remoteAddress, socket.remotePort),
      localAddress: endpoint(socket.localAddress, socket.localPort),
    });
    socket
      .on('data', (chunk) => this.#take(chunk))
      .on('drain', () => this.#catchUp())
      .on('end', () => this.#catchUp())
      .on('close', () => this.close());
  }

  receive(replies: Uint8Array): void {
    if (!this.socket.writable) return;
    const wasFull = this.isFull();
    if (this.socket.write(copyOf(replies)) || wasFull) return;
    this.#filledInThisTurn = true;
    setImmediate(() => (this.#filledInThisTurn = false));
  }

  canBuffer(): boolean {
    return this.#filledInThisTurn && this.socket.writable && this.socket.writableLength < UNWRITTEN_BYTES;
  }

  isFull(): boolean {
    return this.socket.writableNeedDrain || !this.socket.writable;
  }

  ended(): void {
    this.#held.clear();
    this.socket.destroySoon();
  }

  close(): void {
    this.#handle.close();
  }

  #take(chunk: Buffer): void {
    if (this.#held.size === 0 && !this.isFull()) return this.#handle.send(chunk);
    this.#held.add(chunk);
    this.#heldBytes += chunk.length + CHUNK_OVERHEAD;
    if (this.#heldBytes >= READ_AHEAD_BYTES) this.socket.pause();
  }

  #catchUp(): void {
    if (this.isFull()) return;
    this.#handle.send();
    for (const chunk of this.#held) {
      if (this.isFull()) break;
      this.#held.delete(chunk);
      this.#heldBytes -= chunk.length + CHUNK_OVERHEAD;
      this.#handle.send(chunk);
    }
    if (this.#heldBytes < READ_AHEAD_BYTES) this.socket.resume();
    // A client that has half-closed its socket still gets all its replies, unless it is blocked.
    if (this.socket.readableEnded && !this.isFull()) this.close();
  }
}
