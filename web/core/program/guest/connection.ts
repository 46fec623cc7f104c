/** A client's commands on their way, and what ioredis does with them when its connection is lost. */
import type { ConnectOptions } from '../api.js';
import type { Loss } from '../client.js';
import type { WireReply } from '../protocol.js';
import { ask, WorkerDied, post } from './host.js';
import { after, cancel } from './time.js';

export interface Pending {
  words: string[];
  stack: string;
  /** Only the first call counts. */
  settle(reply: WireReply | Error): void;
}

const USUAL_RETRIES = 20;
const retryDelay = (attempts: number): number => Math.min(50 * attempts, 2000);

export const connections = new Map<string, Connection>();

export class Connection {
  readonly name: string;
  status: 'ready' | 'reconnecting' | 'end' = 'ready';
  onMessage: (reply: WireReply) => void = () => {};
  /** In the order of sending. */
  #pending = new Set<Pending>();
  #attempts = 0;
  #isDead = false;

  constructor(
    name: string,
    readonly options: ConnectOptions,
  ) {
    this.name = ask<string>('connect', name, options.node ?? null);
    connections.set(this.name, this);
  }

  send(command: Pending): void {
    const { commandTimeout, enableOfflineQueue = true } = this.options;
    // A little later, so that a loop which tries again lets time pass.
    if (this.status === 'end') return void after(1, () => command.settle(this.#endError()));
    if (this.status === 'reconnecting' && !enableOfflineQueue) return command.settle(this.#offlineError());
    const timer =
      commandTimeout === undefined
        ? 0
        : after(commandTimeout, () => command.settle(new Error('Command timed out')));
    this.#pending.add(
      timer === 0 ? command : { ...command, settle: (reply) => (cancel(timer), command.settle(reply)) },
    );
    if (this.status === 'ready') post('send', this.name, command.words, command.stack);
  }

  answer(reply: WireReply): void {
    this.#attempts = 0;
    for (const command of this.#pending) {
      this.#pending.delete(command);
      return command.settle(reply);
    }
  }

  /** Whatever is unanswered is sent again after a wait, though the server may have run it. */
  lose(loss: Loss): void {
    if (this.status === 'end') return;
    if (loss === 'died') {
      this.#isDead = true;
      return this.end();
    }
    const { maxRetriesPerRequest = USUAL_RETRIES, enableOfflineQueue = true } = this.options;
    this.status = 'reconnecting';
    this.#attempts += 1;
    if (loss === 'refused' && !enableOfflineQueue) this.#reject(this.#offlineError());
    else if (maxRetriesPerRequest !== null && this.#attempts % (maxRetriesPerRequest + 1) === 0) {
      const message = `Gave up after ${maxRetriesPerRequest} attempts to reconnect: see maxRetriesPerRequest.`;
      this.#reject(Object.assign(new Error(message), { name: 'MaxRetriesPerRequestError' }));
    }
    after(retryDelay(this.#attempts), () => {
      if (this.status === 'end') return;
      this.status = 'ready';
      for (const { words, stack } of this.#pending) post('send', this.name, words, stack);
    });
  }

  end(): void {
    this.status = 'end';
    connections.delete(this.name);
    ask('close', this.name);
    this.#reject(this.#endError());
  }

  #reject(error: Error): void {
    const pending = this.#pending;
    this.#pending = new Set();
    for (const command of pending) command.settle(error);
  }

  #endError(): Error {
    return this.#isDead ? new WorkerDied(`${this.name} has died.`) : new Error('Connection is closed.');
  }

  #offlineError(): Error {
    return new Error('There is no connection, and enableOfflineQueue is false.');
  }
}
