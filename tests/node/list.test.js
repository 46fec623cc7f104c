import { expect, onTestFinished, test } from 'vitest';
import { connectToEngine, deliver } from '../support/clients.js';
import { createEngine, stepsOf } from '../support/engine.js';
import { plain } from '../support/resp.js';

function clients(count) {
  const engine = createEngine();
  onTestFinished(() => engine.close());
  return { engine, all: Array.from({ length: count }, () => connectToEngine(engine)) };
}

test('waiting clients are served in the order in which they came', async () => {
  const [first, second, third, producer] = clients(4).all;
  const waits = [
    first.call('BRPOP', 'other', 'jobs', 0),
    second.call('BLMPOP', 0, 1, 'jobs', 'LEFT', 'COUNT', 2),
    third.call('BLPOP', 'jobs', 0),
  ];
  expect(plain(await producer.call('RPUSH', 'jobs', 'a', 'b', 'c', 'd'))).toBe(4);
  expect((await Promise.all(waits)).map(plain)).toEqual([
    ['jobs', 'd'],
    ['jobs', ['a', 'b']],
    ['jobs', 'c'],
  ]);
  expect(plain(await producer.call('EXISTS', 'jobs'))).toBe(0);
});

test('what BLMOVE moves wakes a client that waits for the destination', async () => {
  const [mover, worker, producer] = clients(3).all;
  const waits = [mover.call('BLMOVE', 'in', 'out', 'LEFT', 'RIGHT', 0), worker.call('BLPOP', 'out', 0)];
  await producer.call('LPUSH', 'in', 'job');
  expect((await Promise.all(waits)).map(plain)).toEqual(['job', ['out', 'job']]);
  expect(plain(await producer.call('DBSIZE'))).toBe(0);
});

test('a wait ends on the clock, and takes nothing afterwards', async () => {
  const { engine, all } = clients(2);
  const wait = all[0].call('BLMOVE', 'in', 'out', 'LEFT', 'RIGHT', 1.5);
  engine.advance(1499);
  expect(engine.status().nextEvent).not.toBeNull();
  engine.advance(2);
  deliver(engine);
  expect(await wait).toEqual({ type: '*', value: null });
  await all[1].call('RPUSH', 'in', 'job');
  expect(plain(await all[1].call('LLEN', 'in'))).toBe(1);
});

test('a conversion is announced with its cause, either way', () => {
  const steps = stepsOf(`CONFIG SET list-max-listpack-size 4
    RPUSH l a b c d
    LSET l 0 x
    LPOP l 2
    RPUSH l e f g
    DEL l
    CONFIG SET list-max-listpack-size -1
    RPUSH l a
    LSET l 0 ${'x'.repeat(5000)}`);
  const conversions = steps.flatMap((step) => step.conversions);
  expect(conversions).toMatchObject([
    { to: 'quicklist', reason: 'too-many-entries', limit: 4, actual: 5 },
    { to: 'listpack', reason: 'shrank', limit: 2, actual: 2 },
    { to: 'quicklist', reason: 'too-many-entries', limit: 4, actual: 5 },
    { to: 'quicklist', reason: 'too-many-bytes', limit: 4096, actual: 5010 },
  ]);
});

test('a long list is inspected a page at a time', () => {
  const { engine } = clients(0);
  engine.start('CONFIG SET list-max-listpack-size 10\n:repeat 95 RPUSH l item:$i').resume();
  const { items, layout } = engine.inspect('l', { offset: 93, limit: 5 });
  expect(items).toMatchObject([
    { name: '93', value: 'item:94' },
    { name: '94', value: 'item:95' },
  ]);
  expect(layout.nodes).toBe(10);
});
