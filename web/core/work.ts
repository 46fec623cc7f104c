/** A person's work as it is shared and stored. docs/formats.md describes the formats. */
import { isRecord, isWhole, journalIn, type Journal } from './journal.js';

export const WORK_VERSION = 1;

/** What a link or a file carries. */
export interface SharedWork extends Journal {
  /** The editor's text. */
  script: string;
}

export class UnreadableWork extends Error {
  constructor(readonly reason: 'damaged' | 'newer' | 'too-large') {
    super(`The work cannot be read: ${reason}.`);
  }
}

export function checkVersion(version: unknown): void {
  if (version === WORK_VERSION) return;
  throw new UnreadableWork(isWhole(version) && version > WORK_VERSION ? 'newer' : 'damaged');
}

export function parseFields(json: string): Record<string, unknown> {
  try {
    const fields: unknown = JSON.parse(json);
    if (isRecord(fields)) return fields;
  } catch {
    // Reported below, as any other damage is.
  }
  throw new UnreadableWork('damaged');
}

export function sharedWorkIn(fields: Record<string, unknown>): SharedWork {
  const journal = journalIn(fields);
  if (!journal || typeof fields.script !== 'string') throw new UnreadableWork('damaged');
  return { script: fields.script, ...journal };
}
