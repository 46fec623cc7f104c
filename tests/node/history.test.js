import { afterEach, describe, expect, test, vi } from 'vitest';
import { DEFAULT_START, Engine } from '../../web/core/engine.ts';
import { journalIn } from '../../web/core/journal.ts';
import { moved, positionAt, valueOf } from '../../web/playground/history/scale.ts';
import { openDump } from '../../web/playground/work/dump-tasks.ts';
import { Checkpoints } from '../../web/worker/history/checkpoints.ts';
import { createEngine } from '../support/engine.js';
import { HostedLab } from '../support/hosted-lab.js';
import { smallDump } from '../support/small-dump.js';

afterEach(() => vi.restoreAllMocks());

/** A linear congruential generator: gives whole numbers below its argument. */
function chooser(seed) {
  return (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
}

const SCRIPTS = [
  'INCR n',
  'SET otp 1 EX 5',
  'SET lock me NX PX 3000',
  ':repeat 150 SADD numbers x$i',
  'SPOP numbers 3',
  'RPUSH jobs a',
  'BLPOP jobs 4',
  'XADD log * at $now_ms',
  '3 LPUSH recent x',
  'EVAL "return redis.call(\'SET\', KEYS[1], math.random(1000))" 1 dice',
  ':advance 2s',
  'MULTI\nINCR n\nEXEC',
  ':disconnect b',
  'NOSUCH',
  'CONFIG SET appendonly yes',
  ':crash',
  ':replica lag 1s',
  ':failover',
];

describe.each([
  [1, { worthMs: Infinity }],
  [2, { worthMs: 0 }],
  [3, { worthMs: 0, checkpointBytes: 2 ** 21 }],
])('random work with seed %i and limits %j', (seed, limits) => {
  test('is the same at every position, however one comes there, and in another lab', async () => {
    const choose = chooser(seed * 7919);
    const lab = await HostedLab.open(limits);
    const seen = new Map([[0, lab.state]]);
    const visitAny = async (visitor) => {
      const moment = [...seen.keys()][choose(seen.size)];
      await visitor.seek(moment);
      expect(visitor.state).toEqual(seen.get(moment));
    };

    for (let round = 1; round <= 120; round++) {
      for (const moment of seen.keys()) if (moment > lab.history.position.moment) seen.delete(moment);
      const client = ['main', 'a', 'b'][choose(3)];
      if (choose(6) === 0) lab.advance(1 + choose(3000));
      else await lab.run(SCRIPTS[choose(SCRIPTS.length)], { client });
      expect(lab.history.ahead).toBe(0);
      seen.set(lab.history.position.moment, lab.state);
      if (round % 10 === 0) await visitAny(lab);
      if (round % 10 === 0 && round % 50 !== 0) await lab.seek(lab.history.notes.length);
    }

    const other = await HostedLab.open(limits);
    expect(journalIn(lab.history.journal)).toEqual(lab.history.journal);
    await other.restore(lab.history.journal);
    expect(other.history.notes).toEqual(lab.history.notes);
    for (let visit = 0; visit < 20; visit++) await visitAny(other);
  });
});

test('each line of a script is a moment, and going on from one replaces the later ones', async () => {
  const lab = await HostedLab.open();
  await lab.run('# a counter\nSET n 1  # one\n:repeat 5000 INCR n\nDEL n', { origin: 'editor' });
  expect(lab.history.notes.map(({ text }) => text)).toEqual(['SET n 1', ':repeat 5000 INCR n', 'DEL n']);
  expect(lab.history.journal.moments[1]).toHaveLength(1);

  await lab.seek(1);
  expect(lab.history.ahead).toBe(2);
  expect(await lab.run('INCR n')).toEqual(['(integer) 2']);
  expect(lab.history.notes.map(({ text }) => text)).toEqual(['SET n 1', 'INCR n']);
});

test('a client that a script had left blocked is still blocked, and can be woken otherwise', async () => {
  const lab = await HostedLab.open();
  await lab.run(':client worker\nBLPOP jobs 0\n:client main\nRPUSH jobs first', { interactive: false });
  await lab.seek(2);
  expect(lab.status.clients[1].blocked.keys).toEqual(['jobs']);
  expect(await lab.run('RPUSH jobs other')).toEqual(['(integer) 1', '1) "jobs"\n2) "other"']);
});

test.each([
  ['a jump of the clock', (lab) => lab.advance(60_000)],
  [':advance', (lab) => lab.run(':advance 1m')],
])('one can stop inside %s, and go on from there', async (_, passTime) => {
  const lab = await HostedLab.open();
  await lab.run('SET otp 1 EX 30');
  await lab.run('BLPOP jobs 10', { client: 'worker' });
  await passTime(lab);

  await lab.seek(2, 20_000);
  expect(lab.steps.at(-1)).toMatchObject({ client: 'worker', text: '(nil)' });
  await lab.seek(2, 5000);
  expect(lab.status.clients[1].blocked).not.toBeNull();
  await lab.seek(2, 20_000);
  expect(await lab.run('TTL otp')).toEqual(['(integer) 10']);

  const other = await HostedLab.open();
  await other.restore(lab.history.journal);
  expect(other.state).toEqual(lab.state);
});

test('a refused jump of the clock replaces nothing', async () => {
  const lab = await HostedLab.open();
  await lab.run('INCR n\nINCR n');
  await lab.seek(1);
  expect(lab.host.advance(2 ** 52)).toBeNull();
  await lab.seek(2);
  expect(lab.host.query('inspect', { key: 'n' }).items[0].value).toBe('2');
});

test('a large fill is not run again by steps back and forth across it', async () => {
  const lab = await HostedLab.open();
  const resume = vi.spyOn(lab.bindings.Lab.prototype, 'resume');
  await lab.run('SET a 1\n:repeat 300000 HSET big field:$i $i\nHDEL big field:1\nDEL big');
  expect(resume.mock.calls.length).toBeGreaterThan(150);

  resume.mockClear();
  const lengths = [];
  for (const moment of [3, 2, 1, 2, 4]) {
    await lab.seek(moment);
    lengths.push(lab.host.query('inspect', { key: 'big' }).length);
  }
  expect(lengths).toEqual([299_999, 300_000, 0, 300_000, 0]);
  expect(resume.mock.calls.length).toBeLessThan(10);
});

test('checkpoints share what has not changed, and keep to their limit', async () => {
  const { bindings } = await HostedLab.open();
  const engine = new Engine(bindings);
  const limit = 24 * 2 ** 20;
  const checkpoints = new Checkpoints(bindings, limit);
  let moment = 0;
  const takeAfter = (script) => {
    engine.start(script).resume();
    checkpoints.take(moment++, script, 1);
    return checkpoints.bytes;
  };
  takeAfter('PING');
  const withValue = takeAfter('SETRANGE big 8000000 x');
  expect(takeAfter('INCR n') - withValue).toBeLessThan(2 ** 20);
  for (let round = 0; round < 5; round++)
    expect(takeAfter(`:repeat 120 SETRANGE big $i0000 ${round}\nBITOP NOT big big`)).toBeLessThanOrEqual(
      limit,
    );
  expect(takeAfter('SETRANGE huge 40000000 x')).toBeLessThanOrEqual(limit);
  expect(checkpoints.before(moment).moment).toBeLessThan(moment - 1);
  expect(checkpoints.before(0).state).toBe('PING');
});

test('past its limit the history says so and keeps what it has, and the lab goes on', async () => {
  const lab = await HostedLab.open({ moments: 3 });
  expect((await lab.run('INCR n\n'.repeat(5))).at(-1)).toBe('(integer) 5');
  expect(lab.history.overflowed).toBe(true);
  const other = await HostedLab.open();
  await other.restore(lab.history.journal);
  expect(await other.run('GET n')).toEqual(['"3"']);
});

test('a journal’s seed decides its random picks', async () => {
  const picks = async (seed) => {
    const lab = await HostedLab.open();
    await lab.restore({ seed, moments: [], position: { moment: 0, offsetMs: 0 } });
    return (await lab.run(':repeat 1000 SADD s $i\nSRANDMEMBER s 5'))[1];
  };
  expect(await picks(5)).toBe(await picks(5));
  expect(await picks(5)).not.toBe(await picks(6));
});

test('a journal with inputs that cannot be played opens without them', async () => {
  const lab = await HostedLab.open();
  const start = ['start', { script: 'INCR n', origin: 'editor' }];
  const moments = [
    [],
    [['resume', 9, 1]],
    [['advance', 2 ** 52]],
    [start, ['resume', 1, 2 ** 50], ['cancel', 1]],
  ];
  await lab.restore({ seed: 1, moments, position: { moment: 4, offsetMs: 0 } });
  expect(await lab.run('GET n')).toEqual(['"1"']);
});

test('the strip’s handle snaps to commands, and enters stretches of time', () => {
  const notes = [{ spanMs: 0 }, { spanMs: 60_000 }];
  expect(positionAt(0.6, notes)).toEqual({ moment: 1, offsetMs: 0 });
  expect(positionAt(1.99, notes)).toEqual({ moment: 2, offsetMs: 0 });
  const inside = positionAt(1.2501, notes);
  expect(inside).toEqual({ moment: 1, offsetMs: 15_000 });
  expect(valueOf(inside, notes)).toBe(1.25);
  expect([-1, 1, Infinity].map((by) => moved(inside, by, 2).moment)).toEqual([1, 2, 2]);
});

test('a dump’s journal starts when it was saved; a download leaves no trace in it', async () => {
  const savedAt = 1_700_000_000_000;
  const file = smallDump(savedAt, [['otp', '4711', 300]]);
  expect(openDump({ createEngine }, 'dump.rdb', file.subarray(0, -20), 0)).toMatchObject({
    reason: 'truncated',
  });
  const lab = await HostedLab.open();
  await lab.restore(openDump({ createEngine }, 'dump.rdb', file, 0).journal);
  expect(lab.status.now).toBe(savedAt);
  await lab.run(':repeat 600 SADD tags t$i');
  lab.host.saveRdb(Date.now());
  lab.host.query('nodes');
  expect((await lab.run('TTL otp\nSPOP tags 5'))[0]).toBe('(integer) 300');

  const other = await HostedLab.open();
  await other.restore(lab.history.journal);
  expect(other.state).toEqual(lab.state);
  await other.seek(0);
  expect(other.host.query('keys').total).toBe(0);
});

test('a file in a journal without a start of its own is loaded at the lab’s time', async () => {
  const file = smallDump(DEFAULT_START + 60_000, [['otp', '4711', 300]]);
  const lab = await HostedLab.open();
  const moments = [[['load', 'dump.rdb', file.toString('base64')]]];
  await lab.restore({ seed: 1, moments, position: { moment: 1, offsetMs: 0 } });
  expect(await lab.run('TTL otp')).toEqual(['(integer) 360']);
});
