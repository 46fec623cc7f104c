import { describe, expect, test } from 'vitest';
import { createEngine, repliesOf, stepsOf } from '../support/engine.js';
import { nativeSteps } from '../support/native.js';

const START = 1_767_225_600_000;
const story = (steps) =>
  steps
    .filter((step) => step.text)
    .map((step) => `${step.time - START} ${step.client}: ${step.text.split('\n').at(-1)}`);

describe(':advance', () => {
  test.each([
    ['250ms', 250],
    ['90s', 90_000],
    ['1h30m', 5_400_000],
    ['1h 30m', 5_400_000],
    ['1.5s', 1500],
    ['2 d', 172_800_000],
    ['3650d', 315_360_000_000],
  ])('%s is %i ms', (duration, elapsedMs) => {
    expect(stepsOf(`:advance ${duration}`)).toMatchObject([
      { argv: { 0: ':advance' }, text: '', elapsedMs, time: START + elapsedMs },
    ]);
  });

  test.each(['5', '-5s', 's', '5x', '1..2s', '9999999999999d'])(
    'refuses %s, and the clock stays',
    (duration) => {
      expect(stepsOf(`:advance ${duration}`)).toMatchObject([{ kind: 'invalid', time: START }]);
    },
  );
});

describe('expiry', () => {
  test('spares a key in the millisecond of its deadline', () => {
    expect(repliesOf('SET k v EX 1\n:advance 1s\nPTTL k\n:advance 1ms\nPTTL k')).toEqual([
      'OK',
      '(integer) 0',
      '(integer) -2',
    ]);
  });

  test('frees an unread key at the next tick', () => {
    const engine = createEngine();
    engine.start('SET k v PX 150').resume();
    expect(engine.status().nextEvent).toEqual({ at: START + 151, kind: 'expiry', subject: 'k' });
    engine.advance(199);
    expect(engine.keys().keys).toMatchObject([{ name: 'k', expired: true, ttlMs: 0 }]);
    expect(engine.status().nextEvent).toEqual({ at: START + 200, kind: 'collection', subject: 'k' });
    engine.advance(1);
    expect(engine.keys()).toMatchObject({ total: 0, bytes: 0 });
    expect(engine.status().expired.recent).toEqual([
      { key: 'k', db: 0, at: START + 200, mechanism: 'active' },
    ]);
  });

  test('without its active half leaves an unread key in memory', () => {
    const engine = createEngine();
    engine
      .start('DEBUG SET-ACTIVE-EXPIRE 0\nSET read v EX 1\nSET unread v EX 1\n:advance 1d\nGET read')
      .resume();
    expect(engine.inspect('unread')).toMatchObject({ expired: true, items: [{ value: 'v' }] });
    expect(engine.keys()).toMatchObject({ total: 1, bytes: engine.inspect('unread').bytes });
    expect(engine.status()).toMatchObject({ nextEvent: null, expired: { passive: 1, active: 0 } });
    engine.start('DEBUG SET-ACTIVE-EXPIRE 1\n:advance 100ms').resume();
    expect(engine.status().expired).toMatchObject({ passive: 1, active: 1 });
  });

  test('comes out the same however an advance is divided', () => {
    const after = (advances) => {
      const engine = createEngine();
      engine.start(':repeat 3000 SET k$i v PX $i\nHSET h a 1 b 2\nHPEXPIRE h 900 FIELDS 1 a').resume();
      for (const milliseconds of advances) engine.advance(milliseconds);
      return [engine.status(), engine.start('KEYS *\nRANDOMKEY\nHLEN h').resume()];
    };
    expect(after(Array(50).fill(37))).toEqual(after([1850]));
  });
});

describe('a blocked client', () => {
  test('stays blocked while others run, and is served first come, first served', () => {
    const script =
      ':client a\nBLPOP q 0\n:client b\nBLPOP q 0\n:client main\n:advance 1s\nRPUSH q x y\nLLEN q';
    expect(story(stepsOf(script))).toEqual([
      '1000 main: (integer) 2',
      '1000 a: 2) "x"',
      '1000 b: 2) "y"',
      '1000 main: (integer) 0',
    ]);
  });

  test('moves the clock to its timeout at its own next line, or at the end', () => {
    const steps = stepsOf(':client a\nBLPOP q 9\n:client b\nBLPOP q 7\n:client main\nBLPOP q 5\nPING');
    expect(story(steps)).toEqual(['5000 main: (nil)', '5000 main: PONG', '7000 b: (nil)', '9000 a: (nil)']);
    expect(steps.at(-1)).toMatchObject({ line: 2, argv: ['BLPOP', 'q', '9'], elapsedMs: 9000 });
  });

  test('times out in the middle of an :advance', () => {
    expect(story(stepsOf('BLPOP q 1.5\n:advance 1m\nPING'))).toEqual([
      '1500 main: (nil)',
      '60000 main: PONG',
    ]);
  });

  test('with no timeout stops the run, and takes nothing later', () => {
    const engine = createEngine();
    const { steps, state } = engine.start('BLPOP q 0\nPING').resume();
    expect(state).toBe('done');
    expect(steps).toMatchObject([
      { kind: 'stalled', line: 1, error: true, diagnostics: [{ id: 'waits-for-ever' }] },
    ]);
    expect(engine.start('RPUSH q x\nLLEN q').resume().steps[1].text).toBe('(integer) 1');
  });

  test('that is disconnected takes nothing', () => {
    expect(repliesOf(':client w\nBLPOP q 0\n:disconnect w\nRPUSH q x\nLLEN q')).toEqual([
      '(integer) 1',
      '(integer) 1',
    ]);
  });

  test('at a prompt waits for another run', () => {
    const engine = createEngine();
    const waiting = engine.start('BLPOP q 5', { client: 'w', interactive: true });
    expect(waiting.resume()).toMatchObject({ state: 'waiting', steps: [] });
    expect(engine.status().clients[1]).toEqual({
      name: 'w',
      db: 0,
      node: 'n1',
      modes: [],
      blocked: { command: 'BLPOP', keys: ['q'], until: START + 5000 },
    });
    engine.start('RPUSH q x').resume();
    expect(waiting.resume()).toMatchObject({ state: 'done', steps: [{ text: '1) "q"\n2) "x"' }] });
  });
});

describe(':repeat', () => {
  test('is one step, with all its work and the conversion on the way', () => {
    const [, step, ...rest] = stepsOf('HSET h a 1\n:repeat 600 HSET h f$i $i');
    expect(rest).toEqual([]);
    expect(step).toMatchObject({
      text: '(ran 600 times) last reply: (integer) 1',
      command: 'HSET',
      keys: [{ name: 'h', length: 601, encoding: 'hashtable', previousEncoding: 'listpack' }],
      conversions: [{ iteration: 512, text: '513 entries are over hash-max-listpack-entries 512' }],
    });
    const oneByOne = stepsOf(
      ['HSET h a 1', ...Array.from({ length: 600 }, (_, i) => `HSET h f${i + 1} ${i + 1}`)].join('\n'),
    );
    expect(step.work).toBe(oneByOne.slice(1).reduce((sum, { work }) => sum + work, 0));
  });

  test('counts failures and shows the first', () => {
    expect(stepsOf('MSET k2 x k3 y\n:repeat 4 INCR k$i')[1]).toMatchObject({
      error: true,
      text: '(ran 4 times, 2 failed) first error: (error) ERR value is not an integer or out of range',
    });
  });

  test('waits out each blocking command', () => {
    expect(stepsOf(':repeat 3 BLPOP q 2')).toMatchObject([
      { elapsedMs: 6000, text: '(ran 3 times) last reply: (nil)' },
    ]);
  });

  test('can pause, and be cancelled', () => {
    const engine = createEngine();
    const run = engine.start(':repeat 1000 INCR n\nPING');
    expect(run.resume({ commands: 10 })).toMatchObject({
      state: 'running',
      nextLine: 1,
      repeat: { done: 10, total: 1000 },
    });
    expect(run.cancel()).toMatchObject({
      state: 'done',
      steps: [{ text: '(ran 10 times) last reply: (integer) 10' }],
    });
  });
});

test(':reset gives a fresh lab', () => {
  const fresh = 'CONFIG GET hash-max-listpack-entries\n:repeat 20 SET k$i $now\nKEYS *\nGET k1';
  const used = 'CONFIG SET hash-max-listpack-entries 1\nSET old 1\n:client w\nBLPOP q 0\n:advance 1h\n:reset';
  expect(repliesOf(`${used}\n${fresh}`).slice(2)).toEqual(repliesOf(fresh));
});

test('the seed alone decides what is left to chance', () => {
  const order = (seed) =>
    stepsOf(':repeat 30 SET k$i v\nKEYS *\nRANDOMKEY', {}, { seed }).map((step) => step.text);
  expect(order(7)).toEqual(order(7));
  expect(order(7)).not.toEqual(order(8));
});

test('clients, the clock and big values give the same steps natively', () => {
  const script = `
    :repeat 3000 HSET h f$i $i
    :repeat 3000 ZADD z $i.5 m$i
    :repeat 3000 RPUSH l element-$i
    :repeat 3000 SADD s m$i
    :repeat 3000 XADD x MAXLEN ~ 500 * n $i
    :repeat 3000 PFADD p $i
    :repeat 2000 SET k$i v PX $i
    :client worker
    BLMOVE jobs doing LEFT RIGHT 10
    :client main
    :advance 1s
    RPUSH jobs one
    SCAN 0 COUNT 50
    HRANDFIELD h 5
    SPOP s 5
    ZRANK z m2000
    PFCOUNT p
    :client worker
    BLPOP jobs 0
    :disconnect worker
    :reset
    BLPOP jobs 0`;
  expect(nativeSteps(script)).toEqual(stepsOf(script, { escape: true }));
});
