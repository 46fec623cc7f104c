/** `--load` and `--save`. */
import { createReadStream } from 'node:fs';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RdbError, type RdbSummary } from '../core/rdb.js';
import { printable } from '../ui/console-text.js';
import { plural } from '../ui/language.js';
import { cannotRead, readBytes } from './read-scripts.js';
import { ensureWritable, replaceFile } from './replace-file.js';
import { causeOf, UsageError } from './usage-error.js';

export interface SnapshotFlags {
  load?: string;
  save?: string;
}

/** An Engine or a Lab. */
interface Store {
  loadRdb(file: Uint8Array): RdbSummary;
}

const MAX_SNAPSHOT_MIB = 1024;

const warn = (path: string, text: string): void =>
  console.error('%s', printable(`${path}: warning: ${text}`));
const momentText = (time: number): string => new Date(time).toISOString().replace(/\.\d+/, '');

async function loadFile(store: Store, path: string): Promise<RdbSummary> {
  const bytes = await readBytes(createReadStream(path), 'a snapshot', MAX_SNAPSHOT_MIB).catch(
    (error: unknown) => {
      throw cannotRead(printable(path), error);
    },
  );
  try {
    return store.loadRdb(bytes);
  } catch (error) {
    if (!(error instanceof RdbError)) throw error;
    const key = error.key === null ? '' : `, in the key "${error.key}"`;
    throw new UsageError(printable(`cannot load ${path}: at offset ${error.offset}${key}, ${error.detail}`));
  }
}

/** Makes sure that saving will be possible, and loads. `now` is the lab's clock. */
export async function openSnapshots(
  store: Store,
  now: number,
  { load, save }: SnapshotFlags,
): Promise<RdbSummary | undefined> {
  if (save === '-' || load === '-') throw new UsageError('--load and --save take a file, not "-"');
  if (/\.(redis|md)$/i.test(save ?? ''))
    throw new UsageError('--save needs the name of a snapshot, not of a script');
  if (save !== undefined) await ensureWritable(save);
  if (load === undefined) return undefined;
  const summary = await loadFile(store, load);
  const expired = [
    summary.expiredKeys > 0 && plural(summary.expiredKeys, { one: 'key', many: 'keys' }),
    summary.expiredFields > 0 && plural(summary.expiredFields, { one: 'hash field', many: 'hash fields' }),
  ].filter(Boolean);
  if (expired.length > 0) {
    const { savedAt } = summary;
    const remedy =
      savedAt !== null && savedAt < now ? `. "kvlab run --now ${savedAt}" starts when it was saved` : '';
    warn(
      load,
      `${expired.join(' and ')} had already expired by the lab's clock, ${momentText(now)}${remedy}`,
    );
  }
  for (const module of summary.skippedModules) warn(load, `the data of the module ${module} is left out`);
  return summary;
}

/** A file holds deadlines, not times to live, so a clock that is behind its writer's stretches them. */
export function warnOfLongerLives(path: string, { savedAt }: RdbSummary, now: number): void {
  if (savedAt === null || savedAt <= now) return;
  warn(
    path,
    `it was saved later than the lab's clock, ${momentText(now)}, so times to live are longer than they were. ` +
      `--now ${savedAt} starts when it was saved`,
  );
}

export function warnOfPastDeadline(path: string, deadline: number): void {
  if (deadline > Date.now()) return;
  warn(
    path,
    `it has deadlines that are past in real time, from ${momentText(deadline)}, and a real server will drop those ` +
      "keys. --now sets the lab's clock",
  );
}

async function rescue(bytes: Uint8Array): Promise<string> {
  try {
    const path = join(await mkdtemp(join(tmpdir(), 'kvlab-')), 'dump.rdb');
    await writeFile(path, bytes);
    return `The snapshot is in ${printable(path)} instead`;
  } catch (error) {
    return `Nor can it go to the temporary folder: ${causeOf(error)}`;
  }
}

/** If it fails, the old file stays whole, and the data, which is about to go with the process, is put elsewhere. */
export async function saveSnapshot(bytes: Uint8Array, path: string): Promise<void> {
  try {
    await replaceFile(path, bytes);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    throw new UsageError(`${error.message}. ${await rescue(bytes)}`);
  }
}

/** Ctrl+C, `kill` or the closing of the terminal. Later signals are ignored, so that they cannot cut a save short. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve());
  });
}
