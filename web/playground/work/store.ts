/** Work in the browser's IndexedDB. If the browser refuses, every function rejects, and none throws. */
import { createStore, del, get, set, update } from 'idb-keyval';
import { isRecord } from '../../core/journal.js';
import {
  checkVersion,
  sharedWorkIn,
  UnreadableWork,
  WORK_VERSION,
  type SharedWork,
} from '../../core/work.js';

export interface StoredWork extends SharedWork {
  /** If not, the lesson's own script is shown, which may have changed since. */
  edited: boolean;
  /** Of the clock. */
  speed: number;
  /** Different for each write. */
  stamp: number;
}

const LAST_LESSON = 'lesson';
const store = createStore('kvlab', 'work');

/** Throws UnreadableWork. */
export function storedWorkIn(record: unknown): StoredWork {
  if (!isRecord(record)) throw new UnreadableWork('damaged');
  checkVersion(record.version);
  const { edited = true, speed = 0, stamp = 0 } = record;
  if (typeof edited !== 'boolean' || typeof speed !== 'number' || !(speed >= 0) || typeof stamp !== 'number')
    throw new UnreadableWork('damaged');
  return { ...sharedWorkIn(record), edited, speed, stamp };
}

export const readRecord = async (key: string): Promise<unknown> => get(key, store);

export const writeWork = async (key: string, work: SharedWork | StoredWork): Promise<void> =>
  set(key, { version: WORK_VERSION, ...work }, store);

/** Leaves the record as it is if another tab has written it since `stamp`. */
export const writeWorkOver = async (key: string, stamp: number, work: StoredWork): Promise<void> =>
  update(
    key,
    (old: unknown) => (isRecord(old) && old.stamp === stamp ? { version: WORK_VERSION, ...work } : old),
    store,
  );

export const forget = async (key: string): Promise<void> => del(key, store);

/** Frees the key, and keeps its record under another. */
export async function setAside(key: string): Promise<void> {
  await set(`kept:${new Date().toISOString()}:${key}`, await readRecord(key), store);
  await forget(key);
}

export async function lastLesson(): Promise<string | null> {
  const id = await readRecord(LAST_LESSON);
  return typeof id === 'string' ? id : null;
}

export const noteLesson = async (id: string): Promise<void> => set(LAST_LESSON, id, store);
