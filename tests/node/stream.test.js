// What depends on the clock, to the millisecond, and what the work counts say.
import { expect, onTestFinished, test } from 'vitest';
import { connectToEngine, deliver } from '../support/clients.js';
import { createEngine } from '../support/engine.js';
import { plain } from '../support/resp.js';

const START = 1_000_000;

function setUp() {
  const engine = createEngine({ now: START });
  onTestFinished(() => engine.close());
  const [main, waiter] = [connectToEngine(engine), connectToEngine(engine)];
  return {
    ask: async (line) => plain(await main.call(...line.split(' '))),
    /** Gives a list that gets the reply when it comes. */
    block(line) {
      const replies = [];
      void waiter.call(...line.split(' ')).then((reply) => replies.push(plain(reply)));
      return replies;
    },
    async advance(millis) {
      engine.advance(millis);
      deliver(engine);
      await Promise.resolve();
    },
  };
}

test('an automatic id is the time, and never goes back', async () => {
  const { ask, advance } = setUp();
  expect([await ask('XADD s * f v'), await ask('XADD s * f v')]).toEqual(['1000000-0', '1000000-1']);
  await advance(5);
  expect(await ask('XADD s * f v')).toBe('1000005-0');
  await ask('XSETID s 2000000-7');
  expect(await ask('XADD s * f v')).toBe('2000000-8');
});

test('an entry can be claimed from the millisecond at which it has idled for long enough', async () => {
  const { ask, advance } = setUp();
  for (const line of ['XADD s 1 f v', 'XGROUP CREATE s g 0', 'XREADGROUP GROUP g ann STREAMS s >'])
    await ask(line);
  await advance(999);
  expect(await ask('XCLAIM s g bob 1000 1 JUSTID')).toEqual([]);
  await advance(1);
  expect(await ask('XPENDING s g IDLE 1000 - + 1')).toEqual([['1-0', 'ann', 1000, 1]]);
  expect(await ask('XINFO CONSUMERS s g')).toEqual([
    ['name', 'ann', 'pending', 1, 'idle', 1000, 'inactive', 1000],
    ['name', 'bob', 'pending', 0, 'idle', 1, 'inactive', -1],
  ]);
  expect(await ask('XAUTOCLAIM s g bob 1000 - JUSTID')).toEqual(['0-0', ['1-0'], []]);
  expect(await ask('XPENDING s g - + 1')).toEqual([['1-0', 'bob', 0, 1]]);
});

test.each([
  ['XREAD BLOCK 500 STREAMS s $', null],
  ['XREADGROUP GROUP g bob BLOCK 500 CLAIM 9000 STREAMS s >', null],
  ['XREADGROUP GROUP g bob BLOCK 0 CLAIM 500 STREAMS s >', [['s', [['1-0', ['f', 'v'], 500, 1]]]]],
])('%s ends after 500 ms', async (command, reply) => {
  const { ask, block, advance } = setUp();
  for (const line of ['XADD s 1 f v', 'XGROUP CREATE s g 0', 'XREADGROUP GROUP g ann STREAMS s >'])
    await ask(line);
  const replies = block(command);
  await advance(499);
  expect(replies).toEqual([]);
  await advance(1);
  expect(replies).toEqual([reply]);
});

test('a message is a duplicate until IDMP-DURATION has passed', async () => {
  const { ask, advance } = setUp();
  const send = () => ask('XADD s IDMP producer message * f v');
  expect(await send()).toBe('1000000-0');
  await advance(99_999);
  expect(await send()).toBe('1000000-0');
  await advance(1);
  expect(await send()).toBe('1100000-0');
});
