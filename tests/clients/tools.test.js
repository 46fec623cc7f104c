// Redis's own tools against `listen`, and `kvlab serve`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test } from 'vitest';
import { referenceFolder } from '../../scripts/lib/toolchain.js';
import { withReference } from '../support/reference.js';
import { encode } from '../support/resp.js';
import { root, runNode, runProgram, servedLab } from './support.js';

const folder = await referenceFolder();
const tool = (name, { port }, args, input) => runProgram(join(folder, name), ['-p', port, ...args], input);
const cli = async (server, ...args) => (await tool('redis-cli', server, args)).stdout;

test('redis-cli --pipe, --scan, --bigkeys and --memkeys print what they do for the real server', async () => {
  const commands = Array.from({ length: 100 }, (_, index) => [
    ['SET', `user:${index}`, 'x'.repeat(10 * index)],
    ['RPUSH', 'list', `e${index}`],
    ['SADD', 'set', `${index}`],
    ['HSET', 'hash', `f${index}`, 'v'],
  ]).flat();
  commands.push(['SET', 'user:big', 'x'.repeat(5000)]);
  const session = async (server) => {
    const summary = async (flag) => (await cli(server, flag)).split('-------- summary')[1].split('\n').sort();
    return {
      pipe: await tool(
        'redis-cli',
        server,
        ['--pipe'],
        Buffer.concat(commands.map((words) => encode(words))),
      ),
      scan: (await cli(server, '--scan', '--pattern', 'user:?')).split('\n').sort(),
      bigkeys: await summary('--bigkeys'),
      memkeys: await summary('--memkeys'),
    };
  };
  const expected = await withReference(session);
  expect(expected.pipe.stdout).toContain('errors: 0, replies: 401');
  expect(await session((await servedLab()).server)).toEqual(expected);
});

test('redis-benchmark runs all its tests, pipelined, with no error or warning', async () => {
  const { lab, server } = await servedLab({ clock: 'system' });
  const { status, stdout, stderr } = await tool(
    'redis-benchmark',
    server,
    '-n 256 -c 4 -P 64 --csv'.split(' '),
  );
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).toMatch(/"PING_INLINE".*"LRANGE_600.*"MSET.*"XADD"/s);
  expect(Number(lab.call('GET', 'counter:__rand_int__'))).toBeGreaterThanOrEqual(256);
  expect(lab.call('INFO', 'errorstats').trim()).toBe('# Errorstats');
});

describe('kvlab serve', () => {
  async function serve(...flags) {
    const child = spawn(process.execPath, ['dist/cli.js', 'serve', '--port', '0', ...flags], { cwd: root });
    onTestFinished(() => void child.kill('SIGKILL'));
    const [line] = await once(createInterface(child.stdout), 'line');
    return { child, port: /^Listening on redis:\/\/127\.0\.0\.1:(\d+)$/.exec(line)[1] };
  }

  test('follows the system clock, names a port in use, and stops at a signal', async () => {
    const before = Math.floor(Date.now() / 1000);
    const server = await serve();
    const seconds = parseInt(await cli(server, 'TIME'));
    expect(seconds).toBeGreaterThanOrEqual(before);
    expect(seconds).toBeLessThanOrEqual(Date.now() / 1000);
    expect(await runNode('dist/cli.js', 'serve', '--port', server.port)).toEqual({
      status: 2,
      stdout: '',
      stderr: `kvlab: cannot listen on port ${server.port} of "127.0.0.1": address already in use. Choose another with --port.\n`,
    });
    server.child.kill('SIGINT');
    expect(await once(server.child, 'exit')).toEqual([0, null]);
  });

  test('takes a start and a seed, and DEBUG SLEEP moves its manual clock', async () => {
    const server = await serve('--clock', 'manual', '--now', '5000', '--seed', '7');
    const { lab } = await servedLab({ seed: 7 });
    const script =
      'SADD s 1 2 3 4 5 6 7 8 9\nSRANDMEMBER s -9\nSET lock 1 EX 1800\nDEBUG SLEEP 1801\nTTL lock\nTIME\n';
    lab.run(script.split('\n')[0]);
    const { stdout } = await tool('redis-cli', server, [], script);
    expect(stdout.trim().split('\n')).toEqual([
      '9',
      ...lab.call('SRANDMEMBER', 's', -9),
      ...['OK', 'OK', '-2', '1806', '0'],
    ]);
  });

  test.each(['GET', 'POST'])('drops a connection that sends an HTTP %s', async (method) => {
    const server = await serve();
    const socket = connect(server.port, '127.0.0.1').on('error', () => {});
    socket.write(`${method} / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\nSET k 1\r\n`);
    await new Promise((resolve) => socket.resume().on('close', resolve));
    expect(await cli(server, 'DBSIZE')).toBe('0\n');
  });

  test('refuses an unknown clock', async () => {
    const { status, stderr } = await runNode('dist/cli.js', 'serve', '--port', '0', '--clock', 'real');
    expect(status).toBe(2);
    expect(stderr).toContain('system, manual');
  });
});
