import type { LabStatus } from '../../core/engine-types.js';
import type { Engine } from '../../core/engine.js';
import type { Step } from '../../core/types.js';
import type { Lock } from './notes.js';

const MAX_LOCKS = 20;

function takesLock({ kind, command, argv, error, keys: [key] }: Step): boolean {
  const onlyIfAbsent =
    command === 'SETNX' || (command === 'SET' && argv.slice(3).some((word) => /^nx$/i.test(word)));
  return (
    kind === 'command' && onlyIfAbsent && !error && key?.previousEncoding === null && key.type === 'string'
  );
}

/** Null if the key is not a live string. */
function leaseOf(
  engine: Engine,
  { key, db, node }: Pick<Lock, 'key' | 'db' | 'node'>,
): Pick<Lock, 'value' | 'until'> | null {
  const { type, expired, ttlMs, items } = engine.inspect(key, { node, db, limit: 4 });
  if (type !== 'string' || expired) return null;
  return {
    value: items.map(({ value }) => value).join(''),
    until: ttlMs === null ? null : engine.now() + ttlMs,
  };
}

/** Who holds what after these steps. The keys themselves are asked, so a release in Lua or a failover counts too. */
export function locksAfter(
  locks: Lock[],
  steps: Step[],
  engine: Engine,
  { now, cluster, nodes }: LabStatus,
): Lock[] {
  const areIndependent = !cluster && nodes.some(({ shard }) => shard > 0);
  // A replica's copy, which may be behind, decides nothing.
  const usual = cluster ? undefined : 'n1';
  const kept = locks.flatMap((lock): Lock[] => {
    const lease = lock.lost ? null : leaseOf(engine, { node: usual, ...lock });
    if (lease?.value === lock.value) return [{ ...lock, ...lease }];
    const usedByHolder = steps.some(
      ({ client, node, keys }) =>
        client === lock.holder && (lock.node ?? node) === node && keys.some(({ name }) => name === lock.key),
    );
    if (usedByHolder) return lease ? [{ ...lock, ...lease }] : [];
    return lock.until !== null && now > lock.until ? [] : [{ ...lock, lost: true }];
  });
  const taken = steps.filter(takesLock).flatMap(({ client, db, node, argv: [, key = ''] }): Lock[] => {
    const place = areIndependent && node ? { key, db, node } : { key, db };
    const lease = leaseOf(engine, { node: node ?? undefined, ...place });
    return lease ? [{ holder: client, ...place, ...lease, lost: false }] : [];
  });
  return [...kept, ...taken].slice(-MAX_LOCKS);
}
