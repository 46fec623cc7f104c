import type { Journal, Moment } from '../../core/journal.js';
import type { WorkerSession } from '../../worker/worker-session.js';

/** The lab as it stands, without the moments that a step forward would bring back. */
export function journalSoFar({ history }: WorkerSession): Journal {
  const { moments, position, ...start } = history.journal;
  const part: Moment[] = position.offsetMs > 0 ? [[['flow', position.offsetMs]]] : [];
  return endingWith({ ...start, moments: moments.slice(0, position.moment), position }, part);
}

export function endingWith(journal: Journal, more: Moment[]): Journal {
  const moments = [...journal.moments, ...more];
  return { ...journal, moments, position: { moment: moments.length, offsetMs: 0 } };
}
