/** Sets up the sandbox's globals, starts the program, and passes the host's news on to it. */
import type { Program } from '../api.js';
import { chanceFrom } from '../chance.js';
import type { HostNews } from '../protocol.js';
import { connections } from './connection.js';
import { ask, clock, fail, show, takePosted } from './host.js';
import { ProgramPromise, unsettled } from './promises.js';
import { addCommands } from './redis.js';
import { TIME_GLOBALS, wake } from './time.js';
import { toolsWith } from './tools.js';

const { parse } = JSON;

function uuidFrom(random: () => number): string {
  const digit = (kind: string): string =>
    (kind === 'x' ? Math.floor(random() * 16) : 8 + Math.floor(random() * 4)).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit);
}

async function start(entry: string, seed: number): Promise<void> {
  const random = (Math.random = chanceFrom(seed));
  const log = (...values: unknown[]): void => ask('log', values.map(show).join(' '));
  Object.assign(globalThis, TIME_GLOBALS, {
    Promise: ProgramPromise,
    console: { log, info: log, warn: log, error: log, debug: log },
    crypto: { randomUUID: () => uuidFrom(random) },
  });
  const exported = (await import(entry)) as { default?: Program; explore?: unknown };
  if (exported.explore !== undefined) ask('options', exported.explore);
  if (typeof exported.default !== 'function')
    throw new TypeError('A program is a function: export default async function ({ connect }) { … }');
  await exported.default(toolsWith(random));
  ask('end', null);
}

/** With no news, it gives the calls that have been posted. */
function hear(text?: string): string | undefined {
  if (text === undefined) return takePosted();
  const [elapsed, news] = parse(text) as [number, HostNews];
  clock.elapsed = elapsed;
  switch (news[0]) {
    case 'wake':
      return void wake(news[1], news[2]);
    case 'reply':
      // SUBSCRIBE has one for each channel.
      return void connections.get(news[1])?.answer(news[2].at(-1) ?? null);
    case 'message':
      return void news[2].forEach((reply) => connections.get(news[1])?.onMessage(reply));
    case 'lose':
      return void connections.get(news[1])?.lose(news[2]);
    case 'stuck':
      return [...unsettled].at(-1)?.stack;
    case 'start':
      clock.startedAt = news[2];
      addCommands(news[4].split(' '));
      return void start(news[1], news[3]).catch(fail);
  }
}

Object.assign(globalThis, { kvlabHear: (text?: string): string => hear(text) ?? '' });
