import { expect, onTestFinished, test } from 'vitest';
import { createEngine, createLab, stepsOf } from '../support/engine.js';

const MIB = 2 ** 20;
const remarks = (step) => step.diagnostics.map(({ id }) => id);

async function openLab() {
  const lab = await createLab();
  onTestFinished(() => lab.close());
  return lab;
}

test('a call that is too long is refused before it is copied', async () => {
  const lab = await openLab();
  const value = new Uint8Array(300 * MIB);
  expect(() => lab.call('MSET', 'a', value, 'b', value)).toThrow('A command is limited to 513 MiB.');
});

test('a command of too many words is refused, in a script and on a connection', async () => {
  const steps = (await openLab()).run(`DEL${' a'.repeat(5e6)}\nPING`);
  expect([remarks(steps[0]), steps[1].text]).toEqual([['too-many-words'], 'PONG']);

  const engine = createEngine();
  onTestFinished(() => engine.close());
  const reply = engine.exchange(engine.connect(), Buffer.from(`*5000001\r\n${'$0\r\n\r\n'.repeat(5e6)}`));
  expect(Buffer.from(reply).toString()).toMatch(/at most 5000000 words/);
});

test('a transaction that is too long is refused, and none of it runs', async () => {
  const lab = await openLab();
  const value = new Uint8Array(8 * MIB);
  lab.call('MULTI');
  for (let count = 0; count < 64; count++) lab.call('SET', 'k', value);
  expect(() => lab.call('SET', 'k', value)).toThrow(/the transaction is over kvlab's limit/);
  expect(() => lab.call('EXEC')).toThrow(/^EXECABORT/);
  expect(lab.call('DBSIZE')).toBe(0);
});

test('a run prints no huge reply, and stops when its steps are too long', async () => {
  const lab = await openLab();
  lab.call('SETRANGE', 'huge', 64 * MIB, 'x');
  expect(lab.run('GET huge')).toMatchObject([
    { error: true, text: expect.stringMatching(/prints at most 64 MB/) },
  ]);

  const script = `5 EVAL "return {ok = string.rep('x', 2^25)}" 0\nPING`;
  const steps = stepsOf(script, { escape: true });
  expect(steps.map(remarks)).toEqual([[], [], [], [], ['too-much-output']]);
  expect(steps.at(-1).text).toMatch(/^\(error\) .*over the limit of 128 MB/);
});

test('a step describes only so many keys', async () => {
  const names = Array.from({ length: 10_001 }, (_, index) => index);
  expect((await openLab()).run(`DEL ${names.join(' ')}`)[0].keys).toHaveLength(10_000);
});

test(':repeat takes no directive', async () => {
  const [step] = (await openLab()).run(':repeat 10000000 :repeat 10000000 PING');
  expect(remarks(step)).toEqual(['directive-arguments']);
});
