/** What `connect` gives a program: a client with the shape of ioredis's. */
import type { ConnectOptions } from '../api.js';
import { DEATH, type WireReply } from '../protocol.js';
import { resultOf, wordsOf } from './commands.js';
import { Connection } from './connection.js';
import { callDetached, NativePromise, stackHere } from './host.js';
import { replies } from './promises.js';

type Listener = (...args: unknown[]) => unknown;
type Outcome = [error: Error | null, result?: unknown];

const OPTIONS = ['node', 'db', 'commandTimeout', 'maxRetriesPerRequest', 'enableOfflineQueue'];

/** An error is returned, not thrown. It gets the stack of the call, since its own is that of the reply. */
function outcomeOf(words: string[], stack: string, reply: WireReply | Error): unknown {
  const result = reply instanceof Error ? reply : resultOf(words[0]!, reply);
  return result instanceof Error ? Object.assign(result, { stack }) : result;
}

const asOutcome = (result: unknown): Outcome => (result instanceof Error ? [result] : [null, result]);

/** `addCommands` gives it a method for each command. */
abstract class Commander {
  abstract submit(words: string[]): unknown;

  call(name: string, ...args: unknown[]): unknown {
    return this.submit(wordsOf(String(name).toLowerCase(), args));
  }
}

export function addCommands(names: string[]): void {
  const methods = Commander.prototype as unknown as Record<string, unknown>;
  for (const name of names) {
    methods[name] = function (this: Commander, ...args: unknown[]) {
      return this.submit(wordsOf(name, args));
    };
  }
}

class Pipeline extends Commander {
  readonly #commands: { words: string[]; stack: string }[] = [];

  constructor(
    private readonly connection: Connection,
    private readonly isTransaction: boolean,
  ) {
    super();
  }

  get length(): number {
    return this.#commands.length;
  }

  submit(words: string[]): this {
    this.#commands.push({ words, stack: stackHere() });
    return this;
  }

  exec(): Promise<Outcome[] | null> {
    const stack = stackHere();
    const queued = this.#commands;
    const commands = this.isTransaction
      ? [{ words: ['MULTI'], stack }, ...queued, { words: ['EXEC'], stack }]
      : queued;
    const promise = new NativePromise<Outcome[] | null>((resolve, reject) => {
      const answers = new Map<number, WireReply | Error>();
      const finish = (): void => {
        const results = commands.map((command, place) =>
          outcomeOf(command.words, command.stack, answers.get(place)!),
        );
        const death = results.find((result) => result instanceof Error && result.name === DEATH);
        const last = results.at(-1);
        if (death instanceof Error) reject(death);
        else if (!this.isTransaction) resolve(results.map(asOutcome));
        else if (last instanceof Error) reject(last);
        else {
          const inner = answers.get(commands.length - 1) as WireReply[] | null;
          resolve(
            inner && inner.map((reply, place) => asOutcome(outcomeOf(queued[place]!.words, stack, reply))),
          );
        }
      };
      if (commands.length === 0) resolve([]);
      commands.forEach((command, place) => {
        const settle = (reply: WireReply | Error): void => {
          if (!answers.has(place) && answers.set(place, reply).size === commands.length) finish();
        };
        this.connection.send({ ...command, settle });
      });
    });
    replies.add(promise);
    return promise;
  }
}

export class Redis extends Commander {
  readonly connection: Connection;
  readonly #listeners = new Map<string, Listener[]>();
  /** Those of `defineCommand`, which its pipelines have too. */
  readonly #scripts: Record<string, unknown> = {};
  #last: Promise<unknown> | undefined;

  constructor(name: unknown, options: ConnectOptions) {
    super();
    if (typeof name !== 'string' || !/^[\p{L}\p{N}_.-]{1,32}$/u.test(name))
      throw new TypeError(
        "A client's name is up to 32 letters, digits, dots and dashes, as in connect('worker-1').",
      );
    const unknown = Object.keys(options).find((option) => !OPTIONS.includes(option));
    if (unknown) throw new TypeError(`connect has no option "${unknown}". It has ${OPTIONS.join(', ')}.`);
    this.connection = new Connection(name, options);
    this.connection.onMessage = (reply) => {
      const [kind, ...args] = reply as [string, ...unknown[]];
      for (const listener of this.#listeners.get(kind) ?? []) callDetached(() => listener(...args));
    };
    if (options.db) callDetached(() => this.call('select', options.db));
  }

  get status(): string {
    return this.connection.status;
  }

  submit(words: string[]): Promise<unknown> {
    const stack = stackHere();
    const promise = new NativePromise((resolve, reject) => {
      const settle = (reply: WireReply | Error): void => {
        const result = outcomeOf(words, stack, reply);
        if (result instanceof Error) reject(result);
        else resolve(result);
      };
      this.connection.send({ words, stack, settle });
    });
    replies.add(promise);
    return (this.#last = promise);
  }

  pipeline(commands: [string, ...unknown[]][] = []): Pipeline {
    return this.#chain(commands, false);
  }

  multi(commands: [string, ...unknown[]][] | { pipeline?: boolean } = []): unknown {
    if (Array.isArray(commands)) return this.#chain(commands, true);
    return commands.pipeline === false ? this.submit(['MULTI']) : this.#chain([], true);
  }

  async exec(): Promise<Outcome[] | null> {
    return ((await this.submit(['EXEC'])) as unknown[] | null)?.map(asOutcome) ?? null;
  }

  defineCommand(name: string, { lua, numberOfKeys }: { lua: string; numberOfKeys?: number }): void {
    this.#scripts[name] = function (this: Commander, ...args: unknown[]) {
      return this.call('eval', lua, ...(numberOfKeys === undefined ? [] : [numberOfKeys]), ...args);
    };
    Object.assign(this, this.#scripts);
  }

  duplicate(options: ConnectOptions = {}): Redis {
    return new Redis(this.connection.name, { ...this.connection.options, ...options });
  }

  on(event: string, listener: Listener): this {
    this.#listeners.set(event, [...(this.#listeners.get(event) ?? []), listener]);
    return this;
  }

  off(event: string, listener: Listener): this {
    this.#listeners.set(event, this.#listeners.get(event)?.filter((each) => each !== listener) ?? []);
    return this;
  }

  once(event: string, listener: Listener): this {
    const single: Listener = (...args) => (this.off(event, single), listener(...args));
    return this.on(event, single);
  }

  async quit(): Promise<'OK'> {
    await this.#last?.catch(() => {});
    this.disconnect();
    return 'OK';
  }

  disconnect(): void {
    this.connection.end();
  }

  #chain(commands: [string, ...unknown[]][], isTransaction: boolean): Pipeline {
    const chain = Object.assign(new Pipeline(this.connection, isTransaction), this.#scripts);
    for (const command of commands) chain.call(...command);
    return chain;
  }
}
