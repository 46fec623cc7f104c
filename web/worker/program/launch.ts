import type { WasmBytes } from '../../core/bindings.js';
import { WorkerClient, type WorkerFiles } from '../client.js';
import type { ProgramTasks } from './tasks.js';

type Rest<Task> = Task extends (context: never, wasm: WasmBytes, ...rest: infer Args) => unknown
  ? Args
  : never;

/** Does a task of the programs' worker. `onReport` is told how far it has come, from 0 to 1. */
export type LaunchProgram = <Name extends keyof ProgramTasks>(
  name: Name,
  args: Rest<ProgramTasks[Name]>,
  signal: AbortSignal,
  onReport?: (fraction: number) => void,
) => Promise<Awaited<ReturnType<ProgramTasks[Name]>>>;

/** Nothing is fetched until the first task. */
export function programLauncher(
  files: WorkerFiles,
  interpreterBytes: () => Promise<WasmBytes>,
): LaunchProgram {
  return async (name, args, signal, onReport) => {
    const worker = new WorkerClient<ProgramTasks>(files);
    signal.addEventListener('abort', () => worker.end(signal.reason as Error));
    try {
      const result: unknown = await worker.task(name, [await interpreterBytes(), ...args] as never, onReport);
      return result as never;
    } finally {
      worker.end();
    }
  };
}
