/** Timers and dates on the lab's clock. */
import { callDetached, clock, NativePromise, post } from './host.js';

const waiting = new Map<number, (result?: string) => void>();
let lastId = 0;

export const now = (): number => clock.startedAt + Math.floor(clock.elapsed);

/** Gives the id by which the host will wake it. */
export function expect(wake: (result?: string) => void): number {
  waiting.set(++lastId, wake);
  return lastId;
}

export function wake(id: number, result?: string): void {
  const waiter = waiting.get(id);
  waiting.delete(id);
  waiter?.(result);
}

export function after(milliseconds: number, action: () => void): number {
  const id = expect(action);
  post('timer', id, milliseconds);
  return id;
}

export function cancel(id: number): void {
  if (waiting.delete(id)) post('clear', id);
}

export function sleep(milliseconds: number): Promise<void> {
  if (!(Number.isFinite(milliseconds) && milliseconds >= 0))
    throw new RangeError(`sleep takes a number of milliseconds, not ${String(milliseconds)}.`);
  return new NativePromise((resolve) => after(milliseconds, () => resolve()));
}

type Callback = (...args: unknown[]) => unknown;

/** As in Node, anything else is 1 ms. */
const delayOf = (milliseconds: unknown): number =>
  Number(milliseconds) >= 1 && Number(milliseconds) < 2 ** 31 ? Number(milliseconds) : 1;

function setInterval(callback: Callback, milliseconds?: number, ...args: unknown[]): number {
  const tick = (): void => {
    waiting.set(id, tick);
    post('timer', id, delayOf(milliseconds));
    callDetached(() => callback(...args));
  };
  const id = after(delayOf(milliseconds), tick);
  return id;
}

export const TIME_GLOBALS = {
  setTimeout: (callback: Callback, milliseconds?: number, ...args: unknown[]): number =>
    after(delayOf(milliseconds), () => callDetached(() => callback(...args))),
  setImmediate: (callback: Callback, ...args: unknown[]): number =>
    after(0, () => callDetached(() => callback(...args))),
  setInterval,
  clearTimeout: cancel,
  clearImmediate: cancel,
  clearInterval: cancel,
  queueMicrotask: (callback: Callback): void =>
    void NativePromise.resolve().then(() => callDetached(callback)),
  performance: { now: (): number => clock.elapsed },
  Date: new Proxy(Object.assign(Date, { now }), {
    construct: (target, args, subclass) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], subclass) as Date,
    apply: (target) => String(new target(now())),
  }),
};
