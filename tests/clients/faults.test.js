// The same faults through every way into a lab, and KVLAB for those that have only a socket.
import { tmpdir } from 'node:os';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ioredisConnector, listen } from '../../dist/node.js';
import { kvlab } from '../support/cli.js';
import { stepsOf } from '../support/engine.js';
import { plain } from '../support/resp.js';
import { serveIn } from '../support/serve.js';
import { eventually, infoField, openLab, rawClient, servedLab } from './support.js';

const LOADING = 'LOADING Redis is loading the dataset in memory';

/** It reconnects by itself, but sends nothing twice. */
async function ioredisWith(options) {
  const redis = new Redis({
    ...options,
    autoResendUnfulfilledCommands: false,
    maxRetriesPerRequest: 0,
    retryStrategy: () => 1,
  });
  onTestFinished(() => redis.disconnect());
  redis.on('error', () => {});
  await redis.client('SETNAME', 'ann');
  return (...words) => redis.call(...words);
}

const WAYS = {
  'a socket': async (lab) => ioredisWith({ port: (await listen(lab)).port }),
  'the connector': (lab) => ioredisWith({ Connector: ioredisConnector(lab) }),
  'lab.connect()': async (lab) => {
    const connection = lab.connect();
    await connection.call('CLIENT', 'SETNAME', 'ann');
    return (...words) => connection.call(...words);
  },
};

describe.each(Object.keys(WAYS))('through %s', (way) => {
  async function open() {
    const lab = await openLab();
    return { lab, call: await WAYS[way](lab) };
  }
  const outcome = (reply) => reply.then(String, () => 'failed');

  test('an error strikes only the chosen command, key, client and count', async () => {
    const { lab, call } = await open();
    lab.fault({ command: 'get', key: 'card:*', client: 'ann', after: 1, times: 2, error: LOADING });
    expect([
      await call('SET', 'card:1', 'x'),
      await call('GET', 'user:1'),
      lab.call('GET', 'card:1'),
    ]).toEqual(['OK', null, 'x']);
    expect(await call('GET', 'card:1')).toBe('x');
    await expect(call('GET', 'card:1')).rejects.toThrow(LOADING);
    await expect(call('GET', 'card:2')).rejects.toThrow(LOADING);
    expect(await call('GET', 'card:1')).toBe('x');
  });

  test('a delay is on the lab’s clock', async () => {
    const { lab, call } = await open();
    lab.fault({ client: 'ann', delayMs: 400 });
    const reply = call('INCR', 'n');
    await eventually(() => expect(infoField(lab, 'blocked_clients')).toBe(1));
    lab.clock.advance(399);
    expect(lab.call('GET', 'n')).toBe(null);
    lab.clock.advance(1);
    expect(await reply).toBe(1);
  });

  test.each([
    ['loseReply', '1'],
    ['drop', null],
  ])('%s fails the call, and leaves the counter at %s', async (failure, value) => {
    const { lab, call } = await open();
    lab.fault({ command: 'INCR', times: 1, [failure]: true });
    expect(await outcome(call('INCR', 'n'))).toBe('failed');
    expect(await call('GET', 'n')).toBe(value);
  });

  test('a server that is down keeps its data', async () => {
    const { lab, call } = await open();
    await call('SET', 'a', 1);
    const remove = lab.fault({ down: true });
    expect([await outcome(call('GET', 'a')), await outcome(call('GET', 'a'))]).toEqual(['failed', 'failed']);
    remove();
    await eventually(async () => expect(await call('GET', 'a')).toBe('1'));
  });

  test('a silent server answers once the fault is removed', async () => {
    const { lab, call } = await open();
    const remove = lab.fault({ client: 'ann', silent: true });
    const replies = Promise.all([call('INCR', 'n'), call('INCR', 'n')]);
    await eventually(() => expect(infoField(lab, 'blocked_clients')).toBe(1));
    lab.clock.advance('1d');
    expect(lab.call('GET', 'n')).toBe(null);
    remove();
    expect(await replies).toEqual([1, 2]);
  });
});

describe('in a script', () => {
  const run = (script) => stepsOf(script).filter(({ kind }) => kind !== 'directive');

  test.each(['command GET times 1 error "ERR no"', 'COMMAND=get times=1 "error=ERR no"'])(
    ':fault %s',
    (words) =>
      expect(run(`:fault ${words}\nGET a\nGET a`).map(({ text }) => text)).toEqual([
        '(error) ERR no',
        '(nil)',
      ]),
  );

  test('delays add up, come before an error, and are not ended by CLIENT UNPAUSE', () => {
    const faults = ':fault client ann delay 1s\n:fault client ann delayMs 500 error "ERR late"';
    const steps = run(`${faults}\n:client ann\nPING\n:client main\nCLIENT UNPAUSE`);
    expect(steps.at(-1)).toMatchObject({ client: 'ann', text: '(error) ERR late', elapsedMs: 1500 });
  });

  test('the reply that a transaction loses is that of its EXEC', () =>
    expect(run(':fault command INCR lose-reply\nMULTI\nINCR n\nEXEC\nGET n').map(({ text }) => text)).toEqual(
      ['OK', 'QUEUED', '(error) ERR the connection was lost before the reply came', '"1"'],
    ));

  test('a silent server is a wait that never ends, and :fault off removes one fault or all', () => {
    expect(run(':fault silent\nPING').at(-1).kind).toBe('stalled');
    const faults = ':fault name a error "ERR a"\n:fault error "ERR b"';
    expect(run(`${faults}\n:fault off a\nPING\n:fault off\nPING`).map(({ text }) => text)).toEqual([
      '(error) ERR b',
      'PONG',
    ]);
  });

  test.each([
    'times 1',
    'drop silent',
    'delay',
    'delay 5',
    'drop times -1',
    'drop colour red',
    'drop command GTE',
    'drop node n9',
  ])(':fault %s is refused', (words) => expect(stepsOf(`:fault ${words}`)[0].kind).toBe('invalid'));
});

test('any text can be an error or a key’s pattern, and stays text', async () => {
  const lab = await openLab();
  lab.fault({ key: 'a "b" #$now\n;', error: 'ERR "да"\r\n+OK' });
  expect(() => lab.call('GET', 'a "b" #$now\n;')).toThrow('ERR "да"  +OK');
  expect(lab.call('GET', 'a')).toBe(null);
});

test.each([
  [{}, 'needs delayMs'],
  [{ delay: 5 }, 'no option "delay"'],
  [{ delayMs: -1 }, 'whole number'],
  [{ drop: true, error: 'x' }, 'one thing'],
  [{ drop: true, command: 'GTE' }, 'GTE'],
])('lab.fault refuses %j', async (fault, message) => {
  const lab = await openLab();
  expect(() => lab.fault(fault)).toThrow(message);
});

test('a command that is delayed still runs if its client gives up', async () => {
  const lab = await openLab();
  const connection = lab.connect();
  lab.fault({ command: 'INCR', delayMs: 1000 });
  connection.call('INCR', 'n').catch(() => {});
  connection.close();
  expect(lab.call('GET', 'n')).toBe('1');
});

describe('KVLAB', () => {
  const asker = async (server) => {
    const client = await rawClient(server);
    return async (line) => plain(await client.call(...line.split(' ')));
  };

  test('keeps its own connection through whatever it causes, in the order of a pipeline', async () => {
    const { server } = await servedLab();
    const [ask, other] = [await asker(server), await rawClient(server)];
    await other.call('PING');
    const lines = [
      'SET a 1 EX 60',
      'KVLAB :advance 59s',
      'TTL a',
      'KVLAB :crash',
      'EXISTS a',
      'SET a 1',
      'KVLAB :reset',
      'EXISTS a',
    ];
    lines.push('KVLAB :stop', 'KVLAB :start', 'KVLAB :fault down', 'KVLAB :fault off', 'PING');
    expect((await Promise.all(lines.map(ask))).join(' ')).toBe('OK OK 1 OK 0 OK OK 0 OK OK OK OK PONG');
    expect((await other.next()).type).toBe('closed');
  });

  test('starts a stopped node from a new connection, which can do nothing else', async () => {
    const { lab, server } = await servedLab();
    lab.run(':stop');
    expect((await (await rawClient(server)).call('PING')).type).toBe('closed');
    expect(await (await asker(server))('KVLAB :start')).toBe('OK');
  });

  test('works from lab.call and in a script, and names what is wrong', async () => {
    const lab = await openLab();
    const start = lab.clock.now();
    lab.call('KVLAB', ':advance 1s');
    lab.call('kvlab', ':advance', '1s');
    lab.run('KVLAB :advance 1s');
    expect(lab.clock.now() - start).toBe(3000);
    expect(() => lab.call('KVLAB', ':advance', 'soon')).toThrow(
      'ERR bad duration: soon. The form is KVLAB :advance duration',
    );
    for (const line of ['FLUSHALL', ':client ann', ':repeat 2 PING', ':node n1', ':advance 1s\nFLUSHALL', ''])
      expect(() => lab.call('KVLAB', line), line).toThrow(/^ERR/);
    expect(() => lab.call('EVAL', "return redis.call('KVLAB', ':crash')", 0)).toThrow(
      'not allowed from script',
    );
  });

  test('is an admin command', async () => {
    const { lab, server } = await servedLab();
    lab.run('ACL SETUSER app on nopass ~* +@all -@admin\nCONFIG SET requirepass secret');
    const ask = await asker(server);
    expect(String(await ask('KVLAB :crash'))).toContain('NOAUTH');
    await ask('AUTH app x');
    expect(String(await ask('KVLAB :crash'))).toContain('NOPERM');
  });

  test.each(['KVLAB :crash', 'kvlab ":crash"', '2 KVLAB :crash'])('--url never sends %s', async (line) => {
    const { lab, server } = await servedLab();
    const { code, stderr } = await kvlab(['run', '--allow-server-wide', '--url', server.url], {
      input: line,
    });
    expect([code, infoField(lab, 'total_connections_received')]).toEqual([2, 1]);
    expect(stderr).toContain('nothing was sent');
  });
});

test('on a system clock DEBUG SLEEP holds every client, and moves no clock', async () => {
  const { lab, server } = await servedLab({ clock: 'system' });
  const [sleeper, other] = [await rawClient(server), await rawClient(server)];
  await other.call('PING');
  const slept = sleeper.call('DEBUG', 'SLEEP', '3600');
  await eventually(() => expect(lab.call('INFO', 'commandstats')).toContain('cmdstat_debug'));
  const impatient = new Redis({
    Connector: ioredisConnector(lab),
    commandTimeout: 20,
    enableReadyCheck: false,
  });
  impatient.on('error', () => {});
  onTestFinished(() => impatient.disconnect());
  await expect(impatient.ping()).rejects.toThrow('timed out');
  const pong = other.call('PING');
  expect(lab.clock.now() - Date.now()).toBeLessThan(1_800_000);
  expect(await Promise.race([slept, pong, 'held'])).toBe('held');
  lab.clock.advance('1h');
  expect([plain(await slept), plain(await pong)]).toEqual(['OK', 'PONG']);
  expect(plain(await sleeper.call('DEBUG', 'SLEEP', '0.05'))).toBe('OK');
});

describe('kvlab serve', () => {
  const folder = mkdtempSync(join(tmpdir(), 'kvlab-'));
  const serve = serveIn(folder);

  test('takes settings as redis-server does, and keeps them through a reset', async () => {
    const lines = [
      '\uFEFF# A comment',
      'MAXMEMORY 1mb',
      'daemonize no',
      'save 900 1',
      'save 60 5',
      'requirepass "two words"',
    ];
    writeFileSync(join(folder, 'redis.conf'), lines.join('\r\n'));
    const { ask, client, stop } = await serve(
      'redis.conf',
      '--maxmemory',
      '5mb',
      '--slowlog-log-slower-than',
      '-1',
      '--cluster',
      '2',
    );
    await client.call('AUTH', 'two words');
    await ask('KVLAB :reset');
    const values = [];
    for (const name of ['maxmemory', 'save', 'slowlog-log-slower-than', 'cluster-enabled'])
      values.push((await ask(`CONFIG GET ${name}`))[1]);
    expect(values).toEqual(['5242880', '900 1 60 5', '-1', 'yes']);
    expect((await stop('SIGTERM')).stderr).toContain('no effect here: daemonize');
  });

  test('takes --save as save points if it is numbers', async () =>
    expect(await (await serve('--save', '60', '1')).ask('CONFIG GET save')).toEqual(['save', '60 1']));

  test.each([
    [['--maxmemory', 'lots'], '--maxmemory: CONFIG SET failed'],
    [['--prot', '7000'], '--prot: Unknown option'],
    [['--replicaof', 'host', '6379'], '--replicaof: '],
    [['missing.conf'], 'cannot read missing.conf'],
    [['--cluster', '3', '--save', 'dump.rdb'], 'holds one server'],
  ])('refuses %j', (flags, message) => expect(serve(...flags)).rejects.toThrow(message));
});
