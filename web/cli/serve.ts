import type { LabOptions } from '../core/lab.js';
import { createLab } from '../node/index.js';
import { listenAndTell } from '../node/listen.js';
import { printable } from '../ui/console-text.js';
import { outliveReader } from './output.js';
import { openSnapshots, saveSnapshot, stopSignal, type SnapshotFlags } from './snapshots.js';
import { causeOf, UsageError } from './usage-error.js';
import { wakefulness } from './wakefulness.js';

interface ServeFlags extends LabOptions, SnapshotFlags {
  port: number;
  host: string;
}

const isLoopback = (address: string): boolean => /^(::ffff:)?127\.|^::1$/.test(address);

/** `kvlab serve`: one lab on a TCP port, until a signal stops it. */
export async function serve({ port, host, load, save, ...options }: ServeFlags): Promise<void> {
  const lab = await createLab(options);
  await openSnapshots(lab, lab.clock.now(), { load, save });
  const server = await listenAndTell(lab, { port, host }, wakefulness()).catch(
    (error: NodeJS.ErrnoException) => {
      const flag = error.code === 'EADDRINUSE' || error.code === 'EACCES' ? '--port' : '--host';
      throw new UsageError(
        `cannot listen on port ${port} of ${JSON.stringify(host)}: ${causeOf(error).replace(/\.$/, '')}. ` +
          `Choose another with ${flag}`,
      );
    },
  );
  const stopped = stopSignal();
  outliveReader();
  if (!isLoopback(server.host)) console.error('kvlab: warning: other machines can reach this server.');
  console.log(`Listening on ${server.url}`);
  if (options.clock === 'manual') console.log('The clock stands still; DEBUG SLEEP <seconds> moves it.');
  console.log(
    '%s',
    `Ctrl+C stops it${save === undefined ? '. Nothing is saved' : `, and saves to ${printable(save)}`}.`,
  );

  await stopped;
  // Taken and closed in one turn, so that no client is told OK for a write that the file lacks.
  const snapshot = save !== undefined && { bytes: lab.saveRdb(), path: save };
  lab.close();
  if (snapshot) await saveSnapshot(snapshot.bytes, snapshot.path);
}
