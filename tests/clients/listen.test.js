import { once } from 'node:events';
import { connect } from 'node:net';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../../dist/node.js';
import { Engine } from '../../web/core/engine.ts';
import { listen as listenFromSource } from '../../web/node/listen.ts';
import { createLab as createLabFromSource } from '../support/engine.js';
import { withReference } from '../support/reference.js';
import { encode } from '../support/resp.js';
import { eventually, infoField, openLab, rawClient, servedLab } from './support.js';

async function openSocket({ port }) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true }).on('error', () => {});
  onTestFinished(() => void socket.destroy());
  await once(socket, 'connect');
  return socket;
}

const readAll = async (socket) => Buffer.concat(await socket.toArray()).toString('latin1');
const plain = ({ value }) =>
  Array.isArray(value) ? value.map(plain) : value === null ? null : String(value);
const blocked = (lab, count) => eventually(() => expect(infoField(lab, 'blocked_clients')).toBe(count));
const connected = (lab, count) =>
  eventually(() => expect(infoField(lab, 'connected_clients')).toBe(1 + count));

test('answers bytes as the real server does, whole or one at a time', async () => {
  const conversations = [
    'PING\r\nSET a "b c"\n\r\n*2\r\n$3\r\nGET\r\n$1\r\na\r\nQUIT\r\nPING\r\n',
    'PING\r\n*1\r\n$x\r\n',
    'ECHO "open\r\n',
    '*2\r\n$4\r\nECHO\r\n:1\r\n',
    'HELLO 9\r\nCLIENT REPLY SKIP\r\nPING\r\nNOSUCH 1\r\nBLPOP none 0.01\r\nQUIT\r\n',
  ];
  const { server } = await servedLab({ clock: 'system' });
  const talk = async (to, pieces) => {
    const socket = await openSocket(to);
    const answer = readAll(socket);
    for (const piece of pieces) {
      if (socket.writable) socket.write(piece);
      await nextTurn();
    }
    return answer;
  };
  await withReference(async (reference) => {
    for (const text of conversations) {
      const expected = await talk(reference, [text]);
      expect(expected).not.toBe('');
      expect(await talk(server, [text])).toBe(expected);
      expect(await talk(server, text.replace(/(?<=QUIT\r\n).*/s, ''))).toBe(expected);
    }
  });
});

test('forgets a client that leaves in the middle of a command or of a wait', async () => {
  const { lab, server } = await servedLab();
  const [half, waiter] = [await openSocket(server), await openSocket(server)];
  half.write('*3\r\n$3\r\nSET\r\n$1\r\nk\r\n$5\r\nva');
  waiter.write('BLPOP jobs 0\r\n');
  await blocked(lab, 1);
  half.resetAndDestroy();
  waiter.end();
  await connected(lab, 0);
  lab.call('RPUSH', 'jobs', 'one');
  expect(lab.call('KEYS', '*')).toEqual(['jobs']);
});

test('CLIENT LIST has the true addresses, and CLIENT KILL and :reset close the socket', async () => {
  const { lab, server, port } = await servedLab();
  expect(server).toMatchObject({ host: '127.0.0.1', url: `redis://127.0.0.1:${port}` });
  const [killed, other] = [await openSocket(server), await openSocket(server)];
  await connected(lab, 2);
  expect(lab.call('CLIENT', 'LIST')).toContain(`addr=127.0.0.1:${killed.localPort} laddr=127.0.0.1:${port} `);
  lab.call('CLIENT', 'KILL', `127.0.0.1:${killed.localPort}`);
  expect(await readAll(killed)).toBe('');
  lab.run(':reset');
  expect(await readAll(other)).toBe('');
  expect(plain(await (await rawClient(server)).call('PING'))).toBe('PONG');
});

describe('waking', () => {
  test('by another socket, by lab.call and by the clock', async () => {
    const { lab, server } = await servedLab();
    const [worker, subscriber, other] = await Promise.all([1, 2, 3].map(() => rawClient(server)));
    await subscriber.call('SUBSCRIBE', 'news');
    const pops = [0, 0, 60, 60].map((timeout) => worker.call('BLPOP', 'jobs', String(timeout)));
    await blocked(lab, 1);
    other.call('RPUSH', 'jobs', 'socket');
    expect(plain(await pops[0])).toEqual(['jobs', 'socket']);
    await blocked(lab, 1);
    lab.call('RPUSH', 'jobs', 'call');
    expect(plain(await pops[1])).toEqual(['jobs', 'call']);
    lab.clock.advance('1m');
    expect(plain(await pops[2])).toBeNull();
    await other.call('DEBUG', 'SLEEP', '60');
    expect(plain(await pops[3])).toBeNull();

    await other.call('PUBLISH', 'news', 'socket');
    lab.call('PUBLISH', 'news', 'call');
    expect(plain(await subscriber.next())).toEqual(['message', 'news', 'socket']);
    expect(plain(await subscriber.next())).toEqual(['message', 'news', 'call']);
  });

  test('by the system clock: a timeout and an expiry, with no other request', async () => {
    const { lab, server } = await servedLab({ clock: 'system' });
    const client = await rawClient(server);
    expect(plain(await client.call('BLPOP', 'jobs', '0.02'))).toBeNull();
    await client.call('CONFIG', 'SET', 'notify-keyspace-events', 'Ex');
    await client.call('SUBSCRIBE', '__keyevent@0__:expired');
    lab.call('SET', 'otp', 1, 'PX', 20);
    expect(plain(await client.next())).toEqual(['message', '__keyevent@0__:expired', 'otp']);
  });

  test('a system clock that was sent to its end stays there', async () => {
    const { lab, server } = await servedLab({ clock: 'system' });
    const client = await rawClient(server);
    await client.call('KVLAB', ':advance', `${Date.UTC(10_000, 0) - lab.clock.now() - 1000}ms`);
    await eventually(() => expect(lab.clock.now()).toBe(Date.UTC(10_000, 0) - 1));
    const sleptAt = Date.now();
    await eventually(() => expect(Date.now()).toBeGreaterThan(sleptAt));
    expect(plain(await client.call('PING'))).toBe('PONG');
    expect(new Date(lab.clock.now()).getUTCFullYear()).toBe(9999);
  });

  test('a request visits no idle, blocked or subscribed connection', async () => {
    const lab = await createLabFromSource({ clock: 'system' });
    onTestFinished(() => lab.close());
    const client = await rawClient(await listenFromSource(lab));
    for (let index = 0; index < 300; index++) {
      const command = [['PING'], ['BLPOP', 'jobs', 1000], ['SUBSCRIBE', 'news']][index % 3];
      lab
        .connect()
        .call(...command)
        .catch(() => {});
    }
    const exchange = vi.spyOn(Engine.prototype, 'exchange');
    await client.call('SET', 'k', 'v');
    expect(exchange).toHaveBeenCalledTimes(1);
    exchange.mockRestore();
  });
});

describe('back-pressure', () => {
  const MEGABYTE = 2 ** 20;

  test('a client that does not read has its commands held back, then gets every reply', async () => {
    const { lab, server } = await servedLab();
    lab.call('SET', 'big', 'x'.repeat(MEGABYTE));
    const socket = await openSocket(server);
    socket.end('INCR n\r\nGET big\r\n'.repeat(100));
    await eventually(() => expect(lab.call('GET', 'n')).not.toBeNull());
    for (let turn = 0; turn < 200; turn++) await nextTurn();
    expect(Number(lab.call('GET', 'n'))).toBeLessThan(50);

    let received = 0;
    for await (const chunk of socket) received += chunk.length;
    const counters = Array.from({ length: 100 }, (_, index) => `:${index + 1}\r\n`).join('');
    expect(received).toBe(100 * (`$${MEGABYTE}\r\n\r\n`.length + MEGABYTE) + counters.length);
  });

  test('a long pipeline can be written whole before it is read, but not one without end', async () => {
    const { lab, server } = await servedLab();
    const socket = await openSocket(server);
    const request = encode(['ECHO', 'x'.repeat(MEGABYTE)]);
    let written = 0;
    const writeOn = () => socket.write(request, (error) => !error && ++written < 200 && writeOn());
    writeOn();
    await eventually(() => expect(written).toBeGreaterThanOrEqual(64));
    for (let turn = 0; turn < 2000; turn++) await nextTurn();
    expect(written).toBeLessThan(150);
    socket.resetAndDestroy();
    await connected(lab, 0);
  });

  test('a subscriber that does not read is dropped at its output limit', async () => {
    const { lab, server } = await servedLab();
    const socket = await openSocket(server);
    socket.write('SUBSCRIBE news\r\n');
    await eventually(() => expect(lab.call('PUBSUB', 'NUMSUB', 'news')).toEqual(['news', 1]));
    const message = new Uint8Array(MEGABYTE);
    let sent = 0;
    while (sent < 100 && lab.call('PUBLISH', 'news', message) === 1) sent++;
    expect(sent).toBeGreaterThanOrEqual(32);
    expect(sent).toBeLessThan(100);
    await once(socket.resume(), 'close');
  });
});

describe('opening and closing', () => {
  test('closing the server ends its connections and frees the port; the lab goes on', async () => {
    const { lab, server, port } = await servedLab();
    const popped = (await rawClient(server)).call('BLPOP', 'jobs', '0');
    await blocked(lab, 1);
    await expect(listen(lab, { port })).rejects.toMatchObject({
      code: 'EADDRINUSE',
      message: `Cannot listen on 127.0.0.1:${port}: address already in use.`,
    });
    await Promise.all([server.close(), server.close()]);
    expect((await popped).type).toBe('closed');
    expect(infoField(lab, 'blocked_clients')).toBe(0);
    expect((await listen(lab, { port })).port).toBe(port);
  });

  test('closing the lab closes its servers', async () => {
    const { lab, server } = await servedLab();
    const client = await rawClient(server);
    await client.call('PING');
    lab.close();
    expect((await client.next()).type).toBe('closed');
    await server.close();
    await expect(listen(lab)).rejects.toThrow('This lab is closed.');
  });

  test('a client past the limit is told so', async () => {
    const { lab, server } = await servedLab();
    for (let clients = 1; clients < 10_000; clients++) lab.connect();
    expect(await readAll(await openSocket(server))).toBe('-ERR max number of clients reached\r\n');
  });

  test('refuses wrong arguments', async () => {
    const lab = await openLab();
    await expect(listen(Promise.resolve(lab))).rejects.toThrow('await createLab()');
    await expect(listen(lab, 0)).rejects.toThrow('takes an object of options');
    for (const port of [-1, 65_536, 1.5, 'a'])
      await expect(listen(lab, { port })).rejects.toThrow('port must');
    await expect(listen(lab, { host: '' })).rejects.toThrow('host must');
  });
});
