// Whole stories of what goes wrong. The rules that they rest on are put to real servers in rules.test.js.
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Redis } from 'ioredis';
import { createLab } from 'kvlab';
import { listen } from 'kvlab/node';
import { describe, expect, test } from 'vitest';
import { kvlab } from '../support/cli.js';
import { createEngine, stepsOf } from '../support/engine.js';
import { nativeSteps } from '../support/native.js';

const folder = fileURLToPath(new URL('stories/', import.meta.url));

describe.each(readdirSync(folder))('%s', (name) => {
  test('is what the engine prints', async () => {
    expect(await kvlab(['check', folder + name])).toMatchObject({ code: 0 });
    expect(await kvlab(['run', folder + name])).toMatchObject({ code: 0, stderr: '' });
  });

  test('gives the same steps natively, under the sanitizers', () => {
    const script = readFileSync(folder + name, 'utf8');
    expect(nativeSteps(script)).toEqual(stepsOf(script, { escape: true }));
  });
});

test('the examples in the docs are true', async () => {
  const page = fileURLToPath(new URL('../../docs/failures.md', import.meta.url));
  expect(await kvlab(['check', page])).toMatchObject({ code: 0 });
});

describe.each([
  [':crash', 'CONFIG SET appendonly yes appendfsync always'],
  [':failover', ':replica lag 0ms'],
])('after %s', (directive, setup) => {
  test('a connection keeps its name and database, and loses its wait and its transaction', async () => {
    const lab = await createLab();
    lab.run(setup);
    const [worker, buyer] = [lab.connect(), lab.connect()];
    await worker.call('SELECT', 3);
    await worker.call('CLIENT', 'SETNAME', 'worker');
    await worker.call('SET', 'kept', 'yes');
    await buyer.call('MULTI');
    const sha = lab.call('SCRIPT', 'LOAD', 'return 1');
    const waiting = worker.call('BLPOP', 'jobs', 0);
    lab.run(directive);
    await expect(waiting).rejects.toThrow('the connection was lost');
    expect(await worker.call('GET', 'kept')).toBe('yes');
    expect(await worker.call('CLIENT', 'GETNAME')).toBe('worker');
    await expect(buyer.call('EXEC')).rejects.toThrow('EXEC without MULTI');
    expect(lab.call('SCRIPT', 'EXISTS', sha)).toEqual([0]);
    lab.close();
  });

  test('a subscriber of a script still hears', () => {
    const script = `${setup}\n:client ear\nSUBSCRIBE news\n:client main\n${directive}\nPUBLISH news back`;
    const steps = stepsOf(script);
    expect(steps.find((step) => step.argv[0] === 'PUBLISH').text).toBe('(integer) 1');
    expect(steps.findLast((step) => step.client === 'ear').text).toContain('"back"');
  });

  test('a socket is closed, and its library reconnects', async () => {
    const lab = await createLab();
    lab.run(setup);
    const server = await listen(lab, { port: 0 });
    const redis = new Redis(server.url);
    await redis.set('kept', 'yes');
    const closed = once(redis, 'close');
    lab.run(directive);
    await closed;
    expect(await redis.get('kept')).toBe('yes');
    redis.disconnect();
    await server.close();
    lab.close();
  });
});

test.each([
  ['CONFIG SET appendonly yes', 'WAITAOF 1 0 5000', 'flush', 1000],
  [':replica lag 200ms', 'WAIT 1 5000', 'replication', 200],
  [':replica lag 200ms', 'WAIT 1 100', 'timeout', 100],
])('after %s, the next event for %s is the %s', (setup, wait, kind, delay) => {
  const engine = createEngine();
  engine.start(`${setup}\nSET a 1\n${wait}`, { interactive: true }).resume();
  const { nextEvent, now } = engine.status();
  expect(nextEvent).toMatchObject({ kind, at: now + delay });
  engine.close();
});
