// The built package by its name, in other processes, as its users meet it.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pythonWithRedis } from '../../scripts/lib/toolchain.js';
import { root, runNode, runProgram } from './support.js';

test.each([
  ['Jest', 'node_modules/jest/bin/jest.js --rootDir examples/testing/jest', /Tests: +3 passed, 3 total/],
  ['Vitest', 'node_modules/vitest/vitest.mjs run --root examples/testing/vitest', /Tests +4 passed \(4\)/],
  ['node:test', '--test --test-reporter=tap examples/testing/node-test/lock.test.js', /# pass 3\n# fail 0/],
  [
    'jest.mock',
    'node_modules/jest/bin/jest.js --rootDir examples/testing/ioredis-mock --testRegex jest.test',
    /Tests: +3 passed, 3 total/,
  ],
  [
    'vi.mock',
    'node_modules/vitest/vitest.mjs run --root examples/testing/ioredis-mock',
    /Tests +2 passed \(2\)/,
  ],
  [
    'fail-open',
    '--test --test-reporter=tap examples/testing/recipes/fail-open.test.js',
    /# pass 4\n# fail 0/,
  ],
  [
    'double charge',
    '--test --test-reporter=tap examples/testing/recipes/double-charge.test.js',
    /# pass 2\n# fail 0/,
  ],
  [
    'race in node:test',
    '--test --test-reporter=tap examples/testing/races/node.test.js',
    /# pass 2\n# fail 0/,
  ],
  [
    'race in Jest',
    'node_modules/jest/bin/jest.js --rootDir examples/testing/races --testRegex jest.test',
    /Tests: +1 passed, 1 total/,
  ],
  ['cluster', '--test --test-reporter=tap examples/testing/recipes/cluster.test.js', /# pass 2\n# fail 0/],
])('the %s example passes', async (_, command, summary) => {
  const { status, stdout, stderr } = await runNode(...command.split(' '));
  expect(stdout + stderr).toMatch(summary);
  expect(status).toBe(0);
});

test('the Python example passes', async () => {
  vi.stubEnv('KVLAB', `'${process.execPath}' dist/cli.js`);
  const { status, stderr } = await runProgram(await pythonWithRedis(), [
    'examples/testing/python/test_cache.py',
  ]);
  expect(stderr).toMatch(/Ran 3 tests.*\s+OK/);
  expect(status).toBe(0);
});

test('import and require mix, and closing a lab or its server lets the process exit', async () => {
  const program = `
    const [imported, importedNode] = [await import('kvlab'), await import('kvlab/node')];
    const require = (await import('node:module')).createRequire(process.cwd() + '/');
    const Redis = require('ioredis');
    for (const [kvlab, node] of [[imported, require('kvlab/node')], [require('kvlab'), importedNode]]) {
      const lab = await kvlab.createLab({ clock: 'system' });
      const server = await node.listen(lab);
      const overSocket = new Redis(server.url, { retryStrategy: null });
      const direct = new Redis({ Connector: node.ioredisConnector(lab) });
      const error = await lab.connect().call('GET').catch((error) => error);
      console.log(Object.keys(node).sort().join(), await overSocket.incr('n'), await direct.incr('n'),
                  error instanceof kvlab.ReplyError);
      overSocket.blpop('jobs', 3600).catch(() => {});
      while (!lab.call('INFO').includes('blocked_clients:1')) await direct.ping();
      direct.disconnect();
      await (kvlab === imported ? lab : server).close();
    }`;
  expect(await runNode('--input-type=module', '--eval', program)).toEqual({
    status: 0,
    stdout: 'explore,ioredisConnector,listen 1 2 true\n'.repeat(2),
    stderr: '',
  });
});

test('the types serve ES modules and CommonJS, and fit both majors of ioredis', async () => {
  const folder = join(root, 'build/type-check');
  mkdirSync(folder, { recursive: true });
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const source = `
    import { Redis } from 'ioredis';
    import { Redis as Redis5 } from 'ioredis-5';
    import { createLab, type ClientStep, type Message, type Snapshot } from 'kvlab';
    import { ioredisConnector, listen, type LabServer } from 'kvlab/node';

    export async function use(): Promise<LabServer> {
      const lab = await createLab({ clock: 'system' });
      const fixture: Snapshot = lab.snapshot();
      lab.restore(fixture);
      lab.onStep((step: ClientStep) => step.innerCommands.includes('KEYS'));
      lab.connect().onMessage((message: Message) => message.text);
      new Redis({ Connector: ioredisConnector(lab) });
      new Redis5({ Connector: ioredisConnector(lab) });
      // @ts-expect-error A port is a number.
      await listen(lab, { port: '1' });
      return listen(lab, { port: 0 });
    }`;
  const files = ['use.mts', 'use.cts'].map((name) => join(folder, name));
  for (const file of files) writeFileSync(file, source);
  const flags = '--noEmit --strict --skipLibCheck --module nodenext --lib es2023 --types node'.split(' ');
  expect(await runNode('node_modules/typescript/bin/tsc', ...flags, ...files)).toMatchObject({
    status: 0,
    stdout: '',
  });
});
