/** The guest's only way out of the sandbox. All in this folder is bundled into one text, which runs inside it. */
import { DEATH, type GuestCall, type HostAnswer, type Thrown } from '../protocol.js';

declare const kvlabHost: (call: string) => string | undefined;

const call = kvlabHost;
// A program may replace any global.
const { parse, stringify } = JSON;
export const NativePromise = Promise;

export const clock = { startedAt: 0, elapsed: 0 };

let posted: GuestCall[] = [];

/** For a call that has no answer. Each crossing is slow, so the host takes them together, once the program waits. */
export const post = (...message: GuestCall): void => void posted.push(message);

export function takePosted(): string {
  const calls = posted;
  posted = [];
  return calls.length > 0 ? stringify(calls) : '';
}

export function ask<Value = void>(...message: GuestCall): Value {
  posted.push(message);
  const text = call(takePosted());
  if (text === undefined) return undefined as Value;
  const answer = parse(text) as HostAnswer;
  clock.elapsed = answer.now;
  return answer.value as Value;
}

export const stackHere = (): string => new Error().stack ?? '';

export function show(value: unknown): string {
  if (typeof value === 'string') return value;
  if (value instanceof Error) return `${value.name}: ${value.message}`;
  const plain = (_: string, each: unknown): unknown =>
    each instanceof Map || each instanceof Set ? [...each] : typeof each === 'bigint' ? String(each) : each;
  try {
    return (typeof value === 'number' ? undefined : stringify(value, plain)) ?? String(value);
  } catch {
    return '[circular]';
  }
}

const thrownAs = (error: unknown): Thrown =>
  error instanceof Error
    ? { name: error.name, message: error.message, stack: error.stack ?? '' }
    : { name: '', message: show(error), stack: '' };

export const fail = (error: unknown): void => ask('end', thrownAs(error));

/** Nobody awaits a timer's callback or a listener, so its error ends the program, as in Node. */
export function callDetached(callback: () => unknown): void {
  try {
    const result = callback();
    if (result instanceof NativePromise) result.catch(failUnlessDead);
  } catch (error) {
    fail(error);
  }
}

export class WorkerDied extends Error {
  override name = DEATH;
}

function failUnlessDead(error: unknown): void {
  if (!(error instanceof WorkerDied)) fail(error);
}
