// Two clients with one interface: one of the real server, one of the engine.
import { once } from 'node:events';
import { connect } from 'node:net';
import { encode, ReplyParser } from './resp.js';

class Client {
  #parser = new ReplyParser();
  #arrived = [];
  #waiting = [];

  /** Sends a command, and gives the next reply. Calls may overlap: they are answered in order. */
  call(...command) {
    const reply = this.next();
    this.write(encode(command));
    return reply;
  }

  /** The next reply or push; { type: 'closed' } once the connection is gone. */
  next() {
    if (this.#arrived.length > 0) return Promise.resolve(this.#arrived.shift());
    if (this.closed) return Promise.resolve({ type: 'closed', value: null });
    return new Promise((resolve) => this.#waiting.push(resolve));
  }

  /** A reply that has already come, if any. */
  arrived() {
    return this.#arrived.shift();
  }

  received(bytes) {
    this.#parser.append(bytes);
    for (let reply; (reply = this.#parser.next());) {
      if (this.#waiting.length > 0) this.#waiting.shift()(reply);
      else this.#arrived.push(reply);
    }
  }

  ended() {
    this.closed = true;
    for (const resolve of this.#waiting.splice(0)) resolve({ type: 'closed', value: null });
  }
}

export async function connectToReference({ port }) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true });
  await once(socket, 'connect');
  const client = new Client();
  socket.on('data', (bytes) => client.received(bytes));
  // A reset connection is told by 'close' as well.
  socket.on('error', () => {}).on('close', () => client.ended());
  return Object.assign(client, {
    write: (bytes) => socket.write(bytes),
    close: () => socket.destroyed || socket.resetAndDestroy(),
  });
}

const engineClients = new WeakMap();

/** Hands the engine's clients what has come for them. Needed only after moving the clock. */
export function deliver(engine) {
  for (const client of engineClients.get(engine) ?? []) client.poll();
}

export function connectToEngine(engine) {
  const handle = engine.connect();
  const client = new Client();
  if (!engineClients.has(engine)) engineClients.set(engine, new Set());
  engineClients.get(engine).add(client);
  return Object.assign(client, {
    poll(bytes = new Uint8Array(0)) {
      const replies = engine.exchange(handle, bytes);
      if (replies) client.received(replies);
      else client.close();
    },
    write(bytes) {
      client.poll(bytes);
      deliver(engine);
    },
    close() {
      engineClients.get(engine).delete(client);
      engine.disconnect(handle);
      client.ended();
    },
  });
}
