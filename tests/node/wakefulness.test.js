import { availableParallelism } from 'node:os';
import { afterEach, expect, test, vi } from 'vitest';
import { wakefulness } from '../../web/cli/wakefulness.ts';

vi.mock('node:os');
afterEach(() => vi.useRealTimers());

function wakeTwice(processors) {
  vi.useFakeTimers();
  availableParallelism.mockReturnValue(processors);
  const stayAwake = wakefulness();
  stayAwake();
  stayAwake();
}

test('kvlab serve polls in one loop after requests, and then sleeps', () => {
  wakeTwice(2);
  vi.runOnlyPendingTimers();
  expect(vi.getTimerCount()).toBe(1);
  vi.spyOn(performance, 'now').mockReturnValueOnce(performance.now() + 1);
  vi.runOnlyPendingTimers();
  expect(vi.getTimerCount()).toBe(0);
});

test('it does not poll on the only processor', () => {
  wakeTwice(1);
  expect(vi.getTimerCount()).toBe(0);
});
