/** What a run gives a reader cause to look at, whatever panels its author has asked for. */
import type { LabStatus } from '../../core/engine-types.js';
import type { Step } from '../../core/types.js';
import { FIRST_CLIENT } from '../../ui/console-text.js';
import type { Result } from '../lab.js';

const MAX_TIMED_KEYS = 8;

export interface KeyPlace {
  node?: string;
  db: number;
  name: string;
}

export interface Needs {
  /** The last keys that it saw with a time to live. */
  timedKeys: KeyPlace[];
  clock: boolean;
  lanes: boolean;
  nodes: boolean;
  /** The last key that it used. */
  lastKey: KeyPlace | undefined;
}

export const isSameKey = (a: KeyPlace, b: KeyPlace): boolean =>
  a.node === b.node && a.db === b.db && a.name === b.name;

/** `status` and the clock's `speed` are the lab's when the run ended. */
export function needsOf(result: Result | undefined, status: LabStatus | undefined, speed = 0): Needs {
  const steps = result?.lines.flatMap((line) => line.steps) ?? [];
  const hasNodes = (status?.nodes.length ?? 1) > 1;
  const placeOf = ({ node, db }: Step): Omit<KeyPlace, 'name'> => (hasNodes && node ? { node, db } : { db });
  const keys = steps.flatMap((step) =>
    step.error ? [] : step.keys.map((key) => ({ ...key, ...placeOf(step) })),
  );
  const timed = keys.filter(({ ttlMs }) => ttlMs !== null);
  const timedKeys = [
    ...new Map(timed.map((key) => [`${key.node} ${key.db} ${key.name}`, key])).values(),
  ].slice(-MAX_TIMED_KEYS);
  const { kind, subject } = status?.nextEvent ?? {};
  const hasTimedField = kind === 'field-expiry' && keys.some(({ name }) => name === subject);
  const lastStep = steps.findLast((step) => step.keys.length > 0 && !step.error);
  return {
    timedKeys,
    clock: timedKeys.length > 0 || hasTimedField || Boolean(result && (result.waiting || speed > 0)),
    lanes: steps.some(({ client }) => client !== FIRST_CLIENT),
    nodes: hasNodes,
    lastKey: lastStep && { ...placeOf(lastStep), name: lastStep.keys[0]!.name },
  };
}
