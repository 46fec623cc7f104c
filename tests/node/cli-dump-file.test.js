// With --save, `kvlab serve` treats the file as Redis treats its dump.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { otherServer } from '../../scripts/lib/toolchain.js';
import { entry, file as rdbFile, number, string } from '../rdb/format.js';
import { openServer } from '../rdb/support.js';
import { kvlab, scratchFolder } from '../support/cli.js';
import { createEngine } from '../support/engine.js';
import { serveIn } from '../support/serve.js';

const { cwd, file } = scratchFolder();
const serve = serveIn(cwd);
const read = (name) => readFileSync(join(cwd, name));
const eventually = (check) => vi.waitFor(check, { timeout: 120_000, interval: 20 });

function valueIn(name, key) {
  const engine = createEngine();
  onTestFinished(() => engine.close());
  engine.loadRdb(read(name));
  return engine.start(`GET ${key}`).resume().steps[0].text;
}

/** As a lab would have saved it an hour ago, with one key that had a minute left and one that had two hours. */
function savedAnHourAgo({ inRealTime }) {
  const now = Date.now() - 3_600_000;
  const engine = createEngine({ now });
  engine.start('SET brief 1 EX 60\nSET lasting 1 EX 7200').resume();
  return engine.saveRdb(inRealTime ? now : undefined);
}

test.each([
  ['--save', 'alone.rdb'],
  ['--load', 'both.rdb', '--save', './both.rdb'],
  ['--save', file('empty.rdb', '')],
])('%s %s starts empty, and then from what it saved', async (...flags) => {
  for (const count of [1, 2]) {
    const { ask, stop } = await serve(...flags);
    expect(await ask('INCR n')).toBe(count);
    expect(await stop('SIGINT')).toEqual({ code: 0, stderr: '' });
  }
});

test('so does a bare call whose input is no terminal, also through a link to a file yet to be made', async () => {
  symlinkSync('linked.rdb', join(cwd, 'link.rdb'));
  const again = async () => (await kvlab(['--save', 'link.rdb'], { cwd, input: 'INCR n' })).stdout;
  expect([await again(), await again()]).toEqual(['(integer) 1\n', '(integer) 2\n']);
  expect(valueIn('linked.rdb', 'n')).toBe('"2"');
});

test('with piped input too, SAVE and SHUTDOWN are for the real file', async () => {
  const input = 'CONFIG SET appendonly yes\nSET a saved\nSAVE\nSET a lost\nSHUTDOWN NOSAVE\nECHO after';
  const { code, stdout } = await kvlab(['--save', 'piped.rdb'], { cwd, input });
  expect([code, stdout]).toEqual([0, expect.stringMatching(/no append-only file.*\nOK\nOK\nOK\n$/)]);
  expect(valueIn('piped.rdb', 'a')).toBe('"saved"');
});

test.each([
  ['its own dump', false, ['--save'], 0],
  ['its own dump, named twice', true, ['--load', '--save'], 0],
  ['a dump that is opened', true, ['--load'], 1],
  ['a dump of another time that is opened and kept', false, ['--load', '--save'], 1],
])(
  'the time since the save passes only for a server that restarts: %s',
  async (title, inRealTime, flags, alive) => {
    const name = file(`${title}.rdb`, savedAnHourAgo({ inRealTime }));
    const { ask, greeting } = await serve(...flags.flatMap((flag) => [flag, name]));
    expect(Math.round((await ask('TTL lasting')) / 3600)).toBe(1 + alive);
    expect(greeting.includes('when the file was saved')).toBe(alive === 1);
  },
);

test('a restarted server whose clock is moved comes back in real time, with the time that its keys had left', async () => {
  const name = file('moved.rdb', savedAnHourAgo({ inRealTime: true }));
  const first = await serve('--save', name);
  await first.ask('KVLAB :advance 86400s');
  await first.ask('SET b 1 EX 3600');
  await first.stop('SIGTERM');
  const { ask } = await serve('--save', name);
  expect(Number((await ask('TIME'))[0]) * 1000).toBeLessThanOrEqual(Date.now());
  expect(Math.round((await ask('TTL b')) / 3600)).toBe(1);
});

test.each([
  ['SAVE'],
  ['BGSAVE'],
  ['MULTI', 'BGSAVE', 'EXEC'],
  ['DEBUG RELOAD'],
  // The first of Redis's default save points.
  ['KVLAB :advance 3602s'],
])('what %s has saved survives kill -9', async (...commands) => {
  const name = `${commands.join()}.rdb`;
  const { ask, stop } = await serve('--save', name);
  for (const command of ['SET a saved', ...commands, 'SET a lost']) await ask(command);
  await stop('SIGKILL');
  expect(valueIn(name, 'a')).toBe('"saved"');
});

test('a save point is reached with no client there, and FLUSHALL reaches the file', async () => {
  const { ask, client } = await serve('--save', 'point.rdb');
  expect(await ask('CONFIG GET save')).toEqual(['save', '3600 1 300 100 60 10000']);
  await Promise.all([client.call('CONFIG', 'SET', 'save', '1 1'), ask('SET a 1'), ask('QUIT')]);
  await eventually(() => expect(valueIn('point.rdb', 'a')).toBe('"1"'));
  await (await serve('--save', 'point.rdb')).ask('FLUSHALL');
  expect(valueIn('point.rdb', 'a')).toBe('(nil)');
});

test('the log, which would not be on the disk, is refused', async () => {
  const { ask } = await serve('--save', 'log.rdb');
  expect(await ask('CONFIG SET appendfsync always appendonly yes')).toMatch(/^ERR .* no append-only file/);
  expect(await ask('WAITAOF 1 0 0')).toMatch(/^ERR .* appendonly is disabled/);
});

test.each([
  ['SHUTDOWN', true],
  ['SHUTDOWN SAVE NOW', true],
  ['SHUTDOWN NOSAVE', false],
])('%s ends it with no reply, and runs nothing after it', async (command, saves) => {
  const name = `${command}.rdb`;
  const { ask, client, ended } = await serve('--save', name);
  await ask('SET a 1');
  client.write(`${command}\r\nSET a 2\r\nSAVE\r\n`);
  expect((await client.next()).type).toBe('closed');
  expect(await ended).toEqual({ code: 0, stderr: '' });
  expect(existsSync(join(cwd, name)) && valueIn(name, 'a')).toBe(saves && '"1"');
});

test('SHUTDOWN ends a server that has no file', async () => {
  const { ask, ended } = await serve();
  await ask('SHUTDOWN');
  expect(await ended).toEqual({ code: 0, stderr: '' });
});

test('a disk that fails is answered for as Redis does', async () => {
  const [ours, theirs] = ['ours', 'theirs'].map((name) => join(cwd, name));
  for (const folder of [ours, theirs]) mkdirSync(folder);
  const lab = await serve('--save', 'ours/dump.rdb');
  const real = await openServer(undefined, ['--dir', theirs, '--save', '3600 1']);
  onTestFinished(real.stop);
  for (const folder of [ours, theirs]) rmSync(folder, { recursive: true });
  const expectSame = async (...lines) => {
    for (const line of lines) expect(await lab.ask(line), line).toEqual(await real.ask(...line.split(' ')));
  };
  await expectSame(
    'SET a 1',
    'SAVE',
    'DEBUG RELOAD',
    'FLUSHALL',
    'SET a 2',
    'SHUTDOWN',
    'SHUTDOWN SAVE SAVE NOW',
  );
  await expectSame('SHUTDOWN ABORT', 'SHUTDOWN ABORT NOW', 'SHUTDOWN SAVE NOSAVE', 'SHUTDOWN x');
  await expectSame('MULTI', 'SHUTDOWN', 'DISCARD', 'BGSAVE');
  await eventually(async () => expect(await real.ask('INFO')).toContain('rdb_last_bgsave_status:err'));
  expect(await lab.ask('INFO')).toContain('rdb_last_bgsave_status:err');
  await expectSame('SET a 3', 'PING', 'GET a', "EVAL redis.call('del','a') 0", 'PUBLISH a b');
  await expectSame(
    'CONFIG SET stop-writes-on-bgsave-error no',
    'SET a 4',
    'CONFIG SET stop-writes-on-bgsave-error yes',
  );

  mkdirSync(ours);
  await lab.ask('KVLAB :advance 3602s');
  expect(await lab.ask('SET b 1')).toBe('OK');
  expect(valueIn('ours/dump.rdb', 'a')).toBe('"4"');
  expect((await lab.stop('SIGTERM')).stderr).toMatch(/^kvlab: cannot write ours\/dump.rdb: no such file/);
});

test.each(['redis-7.0', 'valkey-9.1'])('a dump of %s stays one that its writer reads', async (kind) => {
  const server = await openServer(await otherServer(kind));
  onTestFinished(server.stop);
  const theirs = await server.save();
  const name = file(`${kind}.rdb`, theirs);
  // `run` does not load the file.
  expect(await kvlab(['run', '--save', name], { cwd, input: 'SET a 1' })).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/will not replace .*: (Redis 7.0.12|Valkey 9.1.0) wrote it in version/),
  });
  expect(read(name)).toEqual(theirs);

  for (const flags of [[], ['--as', 'redis-8.8']]) {
    expect(await kvlab([...flags, '--save', name], { cwd, input: 'INCR a' })).toMatchObject({ code: 0 });
  }
  await server.load(read(name));
  expect(await server.ask('GET', 'a')).toBe('2');

  const { ask } = await serve('--save', `later-${name}`);
  writeFileSync(join(cwd, `later-${name}`), theirs);
  expect(await ask('SAVE')).toBe('ERR');
  expect(read(`later-${name}`)).toEqual(theirs);
});

test("a dump with a module's data, which would be left out, is never replaced", async () => {
  const bytes = rdbFile(`\xf7${number(1025)}\x02\x01\x00${entry(0, 'k', string('v'))}`);
  const name = file('module.rdb', bytes);
  const { code, stderr } = await kvlab(['run', '--load', name, '--save', name], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining('cannot keep its data of modules (AAAAAAAAB)')]);
  expect(read(name)).toEqual(bytes);
});

test('nor is one with a key that was skipped', async () => {
  const server = await openServer();
  onTestFinished(server.stop);
  await server.run([['ARSET', 'array', 0, 'v']]);
  const theirs = await server.save();
  const name = file('array.rdb', theirs);
  const { code, stderr } = await kvlab(['--save', name], { cwd });
  expect([code, stderr]).toEqual([2, expect.stringContaining('will not replace array.rdb')]);
  expect(read(name)).toEqual(theirs);
});

test('data that has overshot the limit is loaded again', async () => {
  const fill = await kvlab(['run', '--save', 'full.rdb'], {
    cwd,
    input: ':repeat 1100 SETRANGE k$i 1000000 x',
  });
  const [, refused] = /(\d+) failed/.exec(fill.stdout);
  expect(await kvlab(['run', '--load', 'full.rdb'], { cwd, input: 'DBSIZE' })).toEqual({
    code: 0,
    stdout: `(integer) ${1100 - refused}\n`,
    stderr: '',
  });
});

test.each([[[]], [['--save', 'busy.rdb']]])(
  'Ctrl+C stops a server that is inside a long script: %j',
  async (flags) => {
    const { ask, client, stop } = await serve(...flags);
    await ask('SET a 1');
    // Hours of work, in one request.
    const slow = client.call.bind(client, 'EVAL', 'while true do pcall(string.rep, "x", 9) end', 0);
    await Promise.all([ask('MULTI'), ...Array.from({ length: 2000 }, () => slow())]);
    const exec = client.call('EXEC');
    await new Promise((resolve) => setTimeout(resolve, 200));
    expect(await stop('SIGINT')).toEqual({ code: 0, stderr: '' });
    await exec;
    if (flags.length > 0) expect(valueIn('busy.rdb', 'a')).toBe('"1"');
  },
);

test('a served lab has no clients but its sockets', async () => {
  const { ask } = await serve();
  expect(await ask('INFO clients')).toContain('connected_clients:1\r\n');
  expect((await ask('CLIENT LIST')).trim().split('\n')).toHaveLength(1);
});
