// What a client sees of a replica: beside a real one, and through lags and partitions that only the lab can time.
import { describe, expect, onTestFinished, test } from 'vitest';
import { createLab, repliesOf, stepsOf } from '../support/engine.js';
import { startReference } from '../support/reference.js';
import { Side } from './side-by-side.js';
import { until } from './support.js';

test('a replica answers as a real one does, with its primary and without', async () => {
  const n1 = await startReference(['--repl-diskless-sync-delay', '0']);
  const replica = await startReference(['--replicaof', '127.0.0.1', String(n1.port)]);
  const [real, ours] = [new Side({ n1, replica }), await Side.ofLab({ replicas: 1 })];
  onTestFinished(() => (real.close(), ours.close(), replica.stop()));
  const same = async (script) => expect(await ours.run(script)).toEqual(await real.run(script));
  const sameFields = async () => {
    const fields = async (side) => (await side.ask('replica: INFO replication')).match(/\w+(?=:)/g);
    expect(await fields(ours)).toEqual(await fields(real));
  };
  await until(async () => (await real.ask('replica: ROLE')).includes('connected'));

  await same(`
    replica/ear: SUBSCRIBE news
    n1: DEBUG SET-ACTIVE-EXPIRE 0
    n1: SET brief 1 PX 50
    n1: HSET h kept 1
    n1: HSETEX h PX 50 FIELDS 1 brief 1
    n1: SET s 1
    n1: PUBLISH news hello
    n1: WAIT 1 0
    n1: BLPOP nothing 0.1`);
  const heard = async (side) => side.named(await (await side.client('replica/ear')).next());
  expect(await heard(ours)).toBe(await heard(real));
  await same(String.raw`
    replica: GET brief
    replica: TTL brief
    replica: EXISTS brief
    replica: DBSIZE
    replica: HGET h brief
    replica: HGETALL h
    replica: HLEN h
    n1: GET brief
    n1: HGET h brief
    n1: SET s 2
    n1: WAIT 1 0
    replica: DBSIZE
    replica: HLEN h
    replica: SET a 1
    replica: GETEX s
    replica: FUNCTION FLUSH
    replica: EVAL "return redis.call('SET', 'a', 1)" 0
    replica: EVAL "#!lua\nreturn 1" 0
    replica: EVAL "#!lua flags=no-writes\nreturn redis.call('GET', 's')" 0
    replica: MULTI
    replica: SET a 1
    replica: EXEC
    replica: WAIT 0 0
    replica: WAITAOF 0 0 0
    replica: CONFIG GET replicaof
    replica: CONFIG SET maxmemory 1 maxmemory-policy allkeys-lru
    replica: GET s
    replica: CONFIG SET maxmemory 0
    n1: CONFIG GET maxmemory-policy`);
  await sameFields();

  await n1.stop();
  ours.lab.run(':stop n1');
  await until(async () => !(await real.ask('replica: ROLE')).includes('connected'));
  await sameFields();
  await same(String.raw`
    replica: GET s
    replica: CONFIG SET replica-serve-stale-data no
    replica: GET s
    replica: PING
    replica: SET s 1
    replica: EVAL "return 1" 0
    replica: EVAL "#!lua flags=no-writes\nreturn 1" 0
    replica: EVAL "#!lua flags=no-writes,allow-stale\nreturn redis.call('GET', 's')" 0`);
});

const lastOf = (script) => repliesOf(script).at(-1);

describe('with a lag', () => {
  test.each([
    ['199ms', '(nil)'],
    ['200ms', '"1"'],
  ])('a read after %s gives %s', (wait, reply) =>
    expect(lastOf(`:replica lag 200ms\nSET a 1\n:advance ${wait}\n:node replica\nGET a`)).toBe(reply),
  );

  test('a client that waits on the replica is woken when the write arrives', () => {
    const script = ':replica lag 200ms\n:node replica\n:client reader\nXREAD BLOCK 0 STREAMS s $';
    const steps = stepsOf(`${script}\n:client main\n:node n1\nXADD s 1-1 a b\n:advance 1s`);
    expect(steps.find(({ command }) => command === 'XREAD')).toMatchObject({
      node: 'replica',
      elapsedMs: 200,
    });
  });

  test('a write that came in time keeps a key that the replica had hidden', () => {
    const script = ':replica lag 200ms\nSET a 1 PX 500\n:advance 450ms\nPERSIST a\n:node replica';
    expect(repliesOf(`${script}\n:advance 100ms\nGET a\n:advance 100ms\nGET a`).slice(-2)).toEqual([
      '(nil)',
      '"1"',
    ]);
  });

  test('RANDOMKEY ends although every key has expired', () =>
    expect(lastOf('SET a 1 PX 5\n:replica lag 1s\n:advance 10ms\n:node replica\nRANDOMKEY')).toBe('"a"'));
});

describe('a partition', () => {
  test('holds writes back, until one lag after it heals', () => {
    const script = ':replica lag 50ms\n:partition replica\nSET a 1\nWAIT 1 5000\n:node replica\nGET a\n:heal';
    expect(repliesOf(`${script}\n:advance 49ms\nGET a\n:advance 1ms\nGET a`).slice(2)).toEqual([
      '(integer) 0',
      '(nil)',
      '(nil)',
      '"1"',
    ]);
  });

  test('makes a primary lose all that it took while cut off', async () => {
    const lab = await createLab({ replicas: 1 });
    onTestFinished(() => lab.close());
    lab.run('SET kept 1\n:partition n1\nSET before 1\n:failover\nSET new 1');
    expect(await lab.connect({ node: 'n1-old' }).call('SET', 'after', 1)).toBe('OK');
    const [{ result }] = lab.run(':heal');
    expect(result.firstLost.map(({ words }) => words[1])).toEqual(['before', 'after']);
    for (const node of ['n1', 'replica'])
      expect((await lab.connect({ node }).call('KEYS', '*')).sort()).toEqual(['kept', 'new']);
  });

  test('takes a cluster down on both sides after the node timeout', () => {
    const probe = ':node n1\nSET b 1\n:node n3\nSET a 1';
    const down = '(error) CLUSTERDOWN The cluster is down';
    const script = `:cluster 3\n:partition n3\n:advance 14s\n${probe}\n:advance 1s\n${probe}\n:heal\n${probe}`;
    expect(repliesOf(script).slice(1)).toEqual(['OK', 'OK', down, down, 'OK', 'OK']);
  });
});

test('a replica follows its primary’s settings and users until it is given its own', () => {
  const ask = ':node replica\nCONFIG GET maxmemory';
  const own = `:replica lag 0ms\n:node replica\nCONFIG SET hz 20\n:node n1`;
  expect(lastOf(`:replica lag 0ms\nCONFIG SET maxmemory 5000000\n${ask}`)).toContain('"5000000"');
  expect(lastOf(`${own}\nCONFIG SET maxmemory 5000000\n${ask}`)).toContain('"0"');
  expect(lastOf(':replica lag 0ms\nACL SETUSER ann on\n:node replica\nACL USERS')).toContain('"ann"');
});

test('a replica that restarts empty gets the data again, and a failover before that loses it', () => {
  const script = ':replica lag 100ms\nSET a 1\n:advance 1s\n:crash replica';
  expect(lastOf(`${script}\n:advance 100ms\n:node replica\nGET a`)).toBe('"1"');
  expect(lastOf(`${script}\n:failover`)).toBe('The replica took over: 0 keys.\nLost 1 write:\n1) SET a 1');
});
