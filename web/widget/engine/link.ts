/** The page's one worker. It is fetched when first needed, and again after it has died. */
import type { CommandDoc } from '../../core/engine-types.js';
import type { TaskArguments } from '../../worker/tasks.js';
import type { WorkerClient, WorkerSession } from './client.js';
import { labWorker, wasmBytes } from './files.js';
import type { Tasks } from './tasks.js';

/** Tells of 'loaded', and of 'lost' when every lab has died with the engine. */
export const engineEvents = new EventTarget();
/** Empty until the engine has loaded. */
export let commands: readonly CommandDoc[] = [];

let connecting: Promise<WorkerClient<Tasks>> | undefined;

function lose({ message }: Error): void {
  connecting = undefined;
  engineEvents.dispatchEvent(new ErrorEvent('lost', { message }));
}

async function load(): Promise<WorkerClient<Tasks>> {
  const { WorkerClient } = await import('./client.js').catch((error: Error) => {
    lose(error);
    throw error;
  });
  const worker = new WorkerClient<Tasks>({ ...labWorker, wasmBytes });
  worker.onEnd(lose);
  commands = await worker.ask(() => worker.commands);
  engineEvents.dispatchEvent(new Event('loaded'));
  return worker;
}

const connect = (): Promise<WorkerClient<Tasks>> => (connecting ??= load());

/** Fetches the engine ahead of need. A failure is told when the reader asks for something. */
export const warmUp = (): void => void connect().catch(() => {});

export async function openSession(): Promise<WorkerSession> {
  const worker = await connect();
  const { WorkerSession } = await import('./client.js');
  return WorkerSession.open({ connect: () => worker, history: false });
}

/** A task cannot be interrupted, so if `signal` aborts and no answer comes soon, the worker is ended. */
export async function task<Name extends keyof Tasks>(
  name: Name,
  args: TaskArguments<Tasks[Name]>,
  signal?: AbortSignal,
): Promise<ReturnType<Tasks[Name]>> {
  const worker = await connect();
  const { GRACE_MS } = await import('./client.js');
  let answered = false;
  const giveUp = (): unknown => setTimeout(() => answered || worker.end(), GRACE_MS);
  if (signal?.aborted) giveUp();
  signal?.addEventListener('abort', giveUp);
  return worker.task(name, args).finally(() => (answered = true));
}
