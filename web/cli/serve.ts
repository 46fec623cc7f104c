/**
 * `kvlab serve`: one lab on a TCP port, until a signal or SHUTDOWN stops it. The lab runs in a worker thread, since a
 * thread that is inside a long script hears no signal.
 */
import { once } from 'node:events';
import { parentPort, Worker, workerData, type MessagePort } from 'node:worker_threads';
import type { LabOptions } from '../api/lab.js';
import { ConnectionManager } from '../api/connection-manager.js';
import { MAX_DATABASES } from '../core/engine.js';
import { listenOn, LOOPBACK } from '../node/listen.js';
import { loadBindings } from '../node/load.js';
import { printable } from '../ui/console-text.js';
import { outliveReader } from './output.js';
import { interpretSettings, readSettings, type SetupCommand } from './serve-settings.js';
import { FiledLab, type SnapshotFlags } from './snapshots.js';
import { stopSignal } from './stop-signal.js';
import { causeOf, UsageError } from './usage-error.js';

interface ServeFlags extends Omit<LabOptions, 'rdb'>, SnapshotFlags {
  port: number;
  host: string;
  commands: SetupCommand[];
  passedOver: string[];
}

/** As the command line gives them: `--save` is a file, or save points as for redis-server. */
type GivenFlags = Partial<Omit<ServeFlags, 'save'>> & { save?: string[] };

export const USUAL_PORT = 6379;

const isLoopback = (address: string): boolean => /^(::ffff:)?127\.|^::1$/.test(address);

/** Runs this same program, with the same arguments, in the worker. */
async function supervise({ save }: ServeFlags): Promise<void> {
  const interrupted = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(new URL(import.meta.url), {
    argv: process.argv.slice(2),
    workerData: interrupted,
  });
  outliveReader();
  void stopSignal().then(() => {
    if (save === undefined) process.exit(0);
    Atomics.store(interrupted, 0, 1);
    worker.postMessage('stop');
  });
  [process.exitCode] = (await once(worker, 'exit')) as [number];
}

async function runLab(
  { port, host, clock, passedOver, ...flags }: ServeFlags,
  supervisor: MessagePort,
): Promise<void> {
  const shutdown = new AbortController();
  const lab = await FiledLab.open(
    await loadBindings(),
    { ...flags, runningClock: clock === 'system', resumes: true },
    {
      isInterrupted: () => Atomics.load(workerData as Int32Array, 0) !== 0,
      shutDown: () => shutdown.abort(),
    },
  );
  const manager = new ConnectionManager(lab.engine, lab.systemClock);
  const server = await listenOn(manager, { port, host }).catch((error: NodeJS.ErrnoException) => {
    const flag = error.code === 'EADDRINUSE' || error.code === 'EACCES' ? '--port' : '--host';
    throw new UsageError(
      `cannot listen on port ${port} of ${JSON.stringify(host)}: ${causeOf(error).replace(/\.$/, '')}. ` +
        `Choose another with ${flag}`,
    );
  });
  if (!isLoopback(server.host)) console.error('kvlab: warning: other machines can reach this server.');
  if (passedOver.length > 0)
    console.error(
      'kvlab: warning: these settings have no effect here: %s.',
      printable(passedOver.join(', ')),
    );
  const saving = lab.dump ? `, and saves to ${printable(lab.dump.path)}` : '. Nothing is saved';
  const greeting = [
    `Listening on ${server.url}`,
    ...(server.urls.length > 1 ? Object.entries(server.nodes).map(([name, url]) => `  ${name}: ${url}`) : []),
    lab.clockNote,
    clock === 'manual' && 'The clock stands still; KVLAB :advance 5m moves it.',
    `Ctrl+C stops it${saving}.`,
  ];
  console.log('%s', greeting.filter(Boolean).join('\n'));

  await Promise.race([once(supervisor, 'message'), once(shutdown.signal, 'abort')]);
  supervisor.close();
  try {
    // Saved and closed in one turn, so that no client is told OK for a write that the file lacks.
    if (!shutdown.signal.aborted) manager.act(() => lab.saveAtExit());
  } finally {
    manager.close();
  }
}

export function serve(words: string[], { save: saveWords, ...given }: GivenFlags): Promise<void> {
  const arePoints = saveWords !== undefined && /^(\d+ +\d+ *)*$/.test(saveWords.join(' '));
  const [save, ...others] = arePoints ? [] : (saveWords ?? []);
  const settings = readSettings([...others, ...words, ...(arePoints ? ['--save', ...saveWords] : [])]);
  const { flags: set, ...setup } = interpretSettings(settings, MAX_DATABASES);
  const flags = { port: USUAL_PORT, host: LOOPBACK, ...set, ...given, ...setup, save };
  return parentPort ? runLab(flags, parentPort) : supervise(flags);
}
