// npx vitest run --root examples/testing/vitest
// node-redis over a socket, and a lab that follows Vitest's fake timers.
import { createLab } from 'kvlab';
import { listen } from 'kvlab/node';
import { createClient } from 'redis';
import { afterAll, afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';

const MINUTE = 60_000;

const lab = await createLab({ clock: 'system' });
lab.call('HSET', 'stock', 'apple', 3);
const fixture = lab.snapshot();
const { url } = await listen(lab);
const redis = await createClient({ url }).connect();

async function tryLock(owner) {
  const options = { condition: 'NX', expiration: { type: 'PX', value: 30 * MINUTE } };
  return (await redis.set('lock:report', owner, options)) === 'OK';
}

beforeEach(() => {
  // node-redis writes its commands from setImmediate, which must stay real.
  vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout'] });
  lab.restore(fixture);
});

afterEach(() => vi.useRealTimers());

afterAll(() => {
  redis.destroy();
  lab.close();
});

test('a lock expires after 30 minutes', async () => {
  expect(await tryLock('ann')).toBe(true);
  vi.advanceTimersByTime(29 * MINUTE);
  expect(await tryLock('bob')).toBe(false);
  vi.advanceTimersByTime(MINUTE + 1);
  expect(await tryLock('bob')).toBe(true);
});

test.each(['first', 'second'])('the %s test starts from the fixture', async () => {
  expect(await tryLock('ann')).toBe(true);
  expect(await redis.hIncrBy('stock', 'apple', -1)).toBe(2);
});

test('taking a lock sends no KEYS, and does little work', async () => {
  const steps = [];
  onTestFinished(lab.onStep((step) => steps.push(step)));
  await tryLock('ann');
  expect(steps.flatMap((step) => [step.command, ...step.innerCommands])).toEqual(['SET']);
  expect(steps[0].work).toBeLessThan(100);
});
