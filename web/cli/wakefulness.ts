import { availableParallelism } from 'node:os';

const AWAKE_MS = 0.2;

/**
 * Gives a function that keeps the event loop polling for a moment. A busy client's next request comes within
 * it, and waking a sleeping process takes as long as dozens of commands. With one processor, polling would only
 * keep that client waiting.
 */
export function wakefulness(): () => void {
  if (availableParallelism() === 1) return () => {};
  let until = 0;
  let polling = false;
  const poll = (): void => {
    polling = performance.now() < until;
    if (polling) setImmediate(poll);
  };
  return () => {
    until = performance.now() + AWAKE_MS;
    if (!polling) poll();
  };
}
