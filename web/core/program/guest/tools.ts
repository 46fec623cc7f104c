/** What a program's function is given: see ../api.ts. */
import type { ConnectOptions, Database, Tools } from '../api.js';
import type { DatabaseCall, DatabaseFigures } from '../database.js';
import { ask, clock, NativePromise, show, stackHere, post } from './host.js';
import { Redis } from './redis.js';
import { expect, now, sleep } from './time.js';

const jsonOf = (value: unknown): string => JSON.stringify(value ?? null);

function callDatabase(name: DatabaseCall, key: unknown, value?: unknown): Promise<never> {
  const [json, stack] = [jsonOf(value), stackHere()];
  return new NativePromise((resolve) => {
    const id = expect((result = 'null') => resolve(JSON.parse(result) as never));
    post('db', id, name, String(key), json, stack);
  });
}

const figures = (): DatabaseFigures => ask('db-figures');

const db: Database = {
  get: (key) => callDatabase('get', key),
  set: (key, value) => callDatabase('set', key, value),
  del: (key) => callDatabase('del', key),
  incr: (key, by = 1) => callDatabase('incr', key, by),
  configure: ({ rows = {}, ...settings }) =>
    ask(
      'db-set-up',
      settings,
      Object.entries(rows).map(([key, value]): [string, string] => [key, jsonOf(value)]),
    ),
  get reads() {
    return figures().reads;
  },
  get writes() {
    return figures().writes;
  },
  get waiting() {
    return figures().waiting;
  },
  get longestQueue() {
    return figures().longestQueue;
  },
};

async function timed(name: string, task: () => unknown): Promise<unknown> {
  const start = clock.elapsed;
  let failed = true;
  try {
    const result = await task();
    failed = false;
    return result;
  } finally {
    post('measure', name, 'duration', clock.elapsed - start, failed);
  }
}

function measure(name: string, what?: unknown): unknown {
  if (typeof what === 'function') return timed(String(name), what as () => unknown);
  if (what instanceof NativePromise) return timed(String(name), () => what);
  if (what !== undefined && !Number.isFinite(what))
    throw new TypeError('measure takes a name, and then a function to time, a number, or nothing.');
  return post('measure', String(name), what === undefined ? 'event' : 'value', Number(what ?? 1), false);
}

function nameOf(client: unknown): string {
  if (client instanceof Redis) return client.connection.name;
  throw new TypeError('A worker is given by its client, as connect returned it.');
}

export const toolsWith = (random: () => number): Tools =>
  ({
    connect: (name: unknown = 'client', options: ConnectOptions = {}) => new Redis(name, options),
    db,
    sleep,
    now,
    random,
    check(condition: unknown, message: unknown = '') {
      if (condition instanceof NativePromise)
        throw new TypeError('check was given a promise: await it first.');
      if (condition) return;
      ask('check', show(message), stackHere());
      throw new Error(show(message));
    },
    measure: Object.assign(measure, { of: (name: string) => ask('summary', String(name)) }),
    directive: (text: string) => ask('directive', String(text).trim(), stackHere()),
    freeze: (client: unknown, milliseconds: number) => ask('freeze', nameOf(client), milliseconds),
    kill: (client: unknown) => ask('kill', nameOf(client)),
  }) as unknown as Tools;
