/** The program's `Promise`, which differs from the language's in two ways that exploring needs. */
import { NativePromise, stackHere, WorkerDied } from './host.js';

/** The stacks at which the program made promises that are still pending, to say where it is stuck. */
export const unsettled = new Set<{ stack: string }>();
/** Those that stand for one command's reply. */
export const replies = new WeakSet<object>();

const all = NativePromise.all.bind(NativePromise);

function ignoreDeath(error: unknown): void {
  if (!(error instanceof WorkerDied)) throw error;
}

/** A worker that has died is done, with no result: the others, and the checks after them, go on. */
function allThatLive(tasks: Iterable<unknown>): Promise<unknown[]> {
  return all(
    Array.from(tasks, (task) =>
      task instanceof NativePromise && !replies.has(task) ? task.catch(ignoreDeath) : task,
    ),
  );
}

type Settle = (value: unknown) => void;

export const ProgramPromise = new Proxy(Object.assign(NativePromise, { all: allThatLive }), {
  construct(target, [executor]: [(resolve: Settle, reject: Settle) => void], subclass) {
    const place = { stack: stackHere() };
    const noting = (settle: Settle) => (value: unknown) => (unsettled.delete(place), settle(value));
    unsettled.add(place);
    const noted = (resolve: Settle, reject: Settle): void => executor(noting(resolve), noting(reject));
    return Reflect.construct(target, [noted], subclass) as object;
  },
});
