// The built package, as its users import it.
import { createRequire } from 'node:module';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createLab, ReplyError } from '../../dist/index.js';

let lab;
beforeEach(async () => {
  lab = await createLab();
});
afterEach(() => {
  lab.close();
  vi.useRealTimers();
});

test('the package loads by its name with require too, and exports only what it promises', async () => {
  const kvlab = createRequire(import.meta.url)('kvlab');
  expect(Object.keys(kvlab).sort()).toEqual(['RdbError', 'ReplyError', 'createLab']);
  expect((await kvlab.createLab()).call('PING')).toBe('PONG');
});

describe('call', () => {
  test('gives plain values', () => {
    expect(lab.call('SET', 'otp', 4711, 'EX', 300)).toBe('OK');
    expect(lab.call('MGET', 'otp', 'none')).toEqual(['4711', null]);
    expect(lab.call('TTL', 'otp')).toBe(300);
    expect(lab.call('ECHO', '\ufeffя')).toBe('\ufeffя');
  });

  test('gives bigints past 2^53', () => {
    expect(lab.call('INCRBY', 'n', 2 ** 53 - 1)).toBe(2 ** 53 - 1);
    expect(lab.call('INCRBY', 'n', 2n)).toBe(2n ** 53n + 1n);
  });

  test('throws an error reply', () => {
    lab.call('SET', 'k', 'v');
    expect(() => lab.call('INCR', 'k')).toThrow(
      new ReplyError('ERR value is not an integer or out of range'),
    );
  });

  test('keeps bytes whole, also when memory grows', () => {
    const bytes = Uint8Array.from({ length: 20_000_000 }, (_, index) => index * 7);
    lab.call('SET', Buffer.from([0xff, 0]), bytes);
    const read = lab.callBuffer('GET', Uint8Array.of(0xff, 0));
    lab.call('ECHO', 'x'.repeat(1000));
    expect(Buffer.compare(read, bytes)).toBe(0);
  });

  test('waits out a timeout, and refuses to wait for ever', () => {
    const before = lab.clock.now();
    expect(lab.call('BLPOP', 'jobs', 5)).toBeNull();
    expect(lab.clock.now() - before).toBe(5000);
    expect(() => lab.call('BLPOP', 'jobs', 0)).toThrow(/for ever/);
    expect(lab.call('PING')).toBe('PONG');
  });

  test.each([[[]], [['GET', undefined]], [['GET', null]], [['SET', 'k', {}]]])('refuses %j', (args) => {
    expect(() => lab.call(...args)).toThrow(TypeError);
  });

  test.each([Uint16Array.of(300), new DataView(new ArrayBuffer(2)), new ArrayBuffer(2), undefined])(
    'takes no %o for bytes, here or elsewhere',
    (value) => {
      expect(() => lab.call('SET', 'k', value)).toThrow(/Uint8Arrays, not/);
      expect(() => lab.inspect(value)).toThrow('A key is a string or a Uint8Array.');
      expect(() => lab.loadRdb(value)).toThrow(/as a Uint8Array/);
    },
  );
});

describe('clock', () => {
  test('starts in 2026 and stands still until moved', () => {
    expect(new Date(lab.clock.now()).toISOString()).toBe('2026-01-01T00:00:00.000Z');
    lab.call('SET', 'otp', '4711', 'EX', 300);
    lab.clock.advance(299_000);
    expect(lab.call('GET', 'otp')).toBe('4711');
    lab.clock.advance('1s1ms');
    expect(lab.call('GET', 'otp')).toBeNull();
  });

  test.each([-1, 0.5, NaN, Infinity, 1e15, '5', 'soon'])('refuses to advance by %s', (duration) => {
    expect(() => lab.clock.advance(duration)).toThrow(RangeError);
  });

  test("'system' follows Date.now(), plus what is advanced, and never goes back", async () => {
    vi.useFakeTimers({ now: 2e12 });
    const { clock } = await createLab({ clock: 'system' });
    vi.advanceTimersByTime(1000);
    clock.advance(50);
    expect(clock.now()).toBe(2e12 + 1050);
    vi.setSystemTime(1e12);
    expect(clock.now()).toBe(2e12 + 1050);
    vi.advanceTimersByTime(1000);
    expect(clock.now()).toBe(2e12 + 2050);
  });

  test("'system' times a blocked connection out by itself", async () => {
    vi.useFakeTimers();
    const popped = (await createLab({ clock: 'system' })).connect().call('BLPOP', 'jobs', 60);
    vi.advanceTimersByTime(60_000);
    expect(await popped).toBeNull();
    expect(vi.getTimerCount()).toBe(0);
  });
});

test.each([{ seed: -1 }, { seed: 'a' }, { now: 1.5 }, { now: 1e18 }, { clock: 'real' }])(
  'createLab refuses %j',
  (options) => expect(createLab(options)).rejects.toThrow(Object.keys(options)[0]),
);

describe('run', () => {
  test('gives a step for each command', () => {
    const [, step] = lab.run('HSET cart apple 3\nHGETALL cart');
    expect(step).toMatchObject({
      line: 2,
      client: 'main',
      argv: ['HGETALL', 'cart'],
      text: '1) "apple"\n2) "3"',
      error: false,
      complexity: 'O(N)',
      sizes: [{ symbol: 'N', value: 1 }],
      advice: [],
    });
    expect(step.keys).toEqual([
      {
        name: 'cart',
        type: 'hash',
        encoding: 'listpack',
        previousEncoding: 'listpack',
        length: 1,
        bytes: lab.call('MEMORY', 'USAGE', 'cart', 'SAMPLES', 0),
        ttlMs: null,
        expired: false,
      },
    ]);
  });

  test('counts work that grows with the key for O(N), and not for O(1) or UNLINK', () => {
    const work = (size) =>
      lab
        .run(
          `:repeat ${size} HSET a f$i v\n:repeat ${size} HSET b f$i v\nHGETALL a\nDEL a\nHGET b f1\nUNLINK b`,
        )
        .slice(2)
        .map((step) => step.work);
    const [all, deleted, one, unlinked] = work(20_000);
    expect(Math.min(all, deleted)).toBeGreaterThanOrEqual(20_000);
    expect(Math.max(one, unlinked)).toBeLessThan(20);
  });

  test('names the cause of a change of encoding', () => {
    const steps = lab.run(`HSET h f v\nHSET h f ${'x'.repeat(65)}\nSET s 1\nAPPEND s 2\nSET s 3`);
    expect(
      steps.flatMap((step) => step.conversions.map(({ from, to, text }) => `${from} → ${to}: ${text}`)),
    ).toEqual([
      'listpack → hashtable: a value of 65 bytes is over hash-max-listpack-value 64',
      'int → raw: a string that is changed in place needs a buffer of its own',
      'raw → int: the value is a 64-bit integer',
    ]);
  });

  test('gives names that lead back to a key that is not UTF-8', () => {
    const [{ keys }] = lab.run('SET "я\\xfe" found');
    expect(lab.call('GET', keys[0].name)).toBe('found');
  });
});

describe('inspect', () => {
  test('pages through a value', () => {
    lab.run(':repeat 5000 RPUSH list v$i');
    expect(lab.inspect('list', { offset: 4998 })).toMatchObject({
      type: 'list',
      encoding: 'quicklist',
      total: 5000,
      items: [{ name: '4998', value: 'v4999' }, { value: 'v5000' }],
    });
    expect(lab.inspect('none')).toMatchObject({ type: 'none', encoding: null, items: [] });
    expect(() => lab.inspect('list', { db: 16 })).toThrow(RangeError);
  });

  test('changes nothing, even in the middle of a rehash', async () => {
    const twin = await createLab();
    const fill = ':repeat 1030 HSET h f$i v\n:repeat 1030 SADD s m$i\n:repeat 1030 ZADD z $i m$i';
    const read = 'HSCAN h 0\nSRANDMEMBER s 3\nZSCORE z m7\nMEMORY USAGE h\nOBJECT IDLETIME s\nINFO stats';
    for (const each of [lab, twin]) each.run(`${fill}\n:advance 5s`);
    expect(lab.inspect('h').layout.rehashBuckets).toBe(2048);
    for (const key of ['h', 's', 'z', 'none']) lab.inspect(key, { limit: 1000 });
    expect(lab.run(read)).toEqual(twin.run(read));
  });
});

describe('connect', () => {
  test('blocks until another client pushes, with later calls in order behind', async () => {
    const worker = lab.connect();
    const replies = Promise.all([worker.call('BLPOP', 'jobs', 0), worker.callBuffer('ECHO', 'a')]);
    lab.call('RPUSH', 'jobs', 'one');
    expect(await replies).toEqual([['jobs', 'one'], Uint8Array.of(97)]);
  });

  test('times out on the lab’s clock', async () => {
    const popped = lab.connect().call('BLPOP', 'jobs', 30);
    lab.clock.advance('30s');
    expect(await popped).toBeNull();
  });

  test('rejects on an error reply, and once it or its lab is closed', async () => {
    const [first, second] = [lab.connect(), lab.connect()];
    await expect(first.call('GET')).rejects.toThrow(ReplyError);
    const waits = [first.call('BLPOP', 'jobs', 0), second.call('BLPOP', 'other', 0)];
    first.close();
    expect(lab.run('RPUSH jobs one\nLLEN jobs')[1].text).toBe('(integer) 1');
    lab.close();
    for (const wait of waits) await expect(wait).rejects.toThrow('closed');
    expect(() => lab.call('PING')).toThrow('This lab is closed.');
  });
});

test('labs share nothing', async () => {
  lab.call('SET', 'k', 'v');
  expect((await createLab()).call('DBSIZE')).toBe(0);
});
