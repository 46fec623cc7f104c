import { proxy, wrap } from 'comlink';
import type { Experiments, RunExperiment } from './scratch-worker.js';

export type ArgsOf<Name extends keyof Experiments> =
  Parameters<Experiments[Name]> extends [unknown, ...infer Args] ? Args : never;

/** Runs an experiment in a worker. Ending the worker both cancels it and gives all of its memory back. */
export function launch<Name extends keyof Experiments>(
  name: Name,
  args: ArgsOf<Name>,
  signal: AbortSignal,
  onReport: (fraction: number, partial?: unknown) => void = () => {},
): Promise<ReturnType<Experiments[Name]>> {
  const worker = new Worker(new URL('./scratch-worker.ts', import.meta.url), { type: 'module' });
  return new Promise((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason as Error));
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      reject(new Error(event.message || 'The worker’s script could not be loaded.'));
    });
    wrap<RunExperiment>(worker)(name, args, proxy(onReport)).then(resolve, reject);
  }).finally(() => worker.terminate()) as Promise<ReturnType<Experiments[Name]>>;
}
