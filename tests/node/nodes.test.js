// The directives and options that make nodes, and what the rest of the lab knows of them.
import { describe, expect, onTestFinished, test } from 'vitest';
import { createEngine, createLab, repliesOf, stepsOf } from '../support/engine.js';

async function open(options) {
  const lab = await createLab(options);
  onTestFinished(() => lab.close());
  return lab;
}

const lastOf = (script) => repliesOf(script).at(-1);
const sizes = (lab, count) =>
  Array.from({ length: count }, (_, index) => lab.run(`:node n${index + 1}\nDBSIZE`)[1].reply);

describe('a cluster', () => {
  test('has scripts follow redirections, and says which', () => {
    const [, set, size] = stepsOf(':cluster 3\nSET a 1\nDBSIZE');
    expect(set).toMatchObject({
      node: 'n3',
      text: 'OK',
      redirections: [{ kind: 'MOVED', slot: 15495, from: 'n1' }],
    });
    expect(size).toMatchObject({ node: 'n3', reply: 1, redirections: [] });
    expect(stepsOf(':cluster 3\nSET a 1\n:migrate 15495 n2 1\n:node n1\nGET a').at(-1)).toMatchObject({
      node: 'n2',
      reply: '1',
      redirections: [
        { kind: 'MOVED', from: 'n1' },
        { kind: 'ASK', from: 'n3' },
      ],
    });
  });

  test('runs a transaction where its first key is, and refuses a key of another node', () => {
    expect(lastOf(':cluster 3\nMULTI\nINCR a\nINCR {a}2\nEXEC')).toBe('1) (integer) 1\n2) (integer) 1');
    expect(repliesOf(':cluster 3\nMULTI\nINCR a\nINCR b\nEXEC').slice(-2)).toEqual([
      '(error) MOVED 3300 127.0.0.1:6379',
      '(error) EXECABORT Transaction discarded because of previous errors.',
    ]);
  });

  test('keeps a login across a redirection', () =>
    expect(lastOf('CONFIG SET requirepass s\n:cluster 3\n:client ann\nAUTH s\nSET a 1')).toBe('OK'));

  test.each([2, 7, 16])('of %i spreads the keys that were there, and a dump has them all', async (count) => {
    const lab = await open();
    lab.run(':repeat 500 SET k:$i $i EX 100');
    lab.call('FUNCTION', 'LOAD', "#!lua name=l\nredis.register_function('f', function() return 7 end)");
    const digest = lab.call('DEBUG', 'DIGEST');
    lab.run(`:cluster ${count}`);
    const held = sizes(lab, count);
    expect(Math.min(...held)).toBeGreaterThan(0);
    expect(held.reduce((a, b) => a + b)).toBe(500);
    expect([lab.call('TTL', 'k:77'), lab.call('FCALL', 'f', 1, 'a')]).toEqual([100, 7]);
    expect(lab.inspect('k:1').ttlMs).toBe(100_000);
    const rdb = lab.saveRdb();
    expect((await open({ rdb })).call('DEBUG', 'DIGEST')).toBe(digest);
    const again = await open({ rdb, cluster: count });
    again.run(':crash n1\n:crash n2');
    expect(sizes(again, count)).toEqual(held);
  });

  test('stalls the move of a big key for its estimated time', () => {
    const moved = (members) =>
      stepsOf(`:cluster 3\n:repeat ${members} SADD a m$i\n:migrate 15495 n1`).at(-1).elapsedMs;
    expect(moved(10)).toBe(0);
    expect(moved(200_000)).toBeGreaterThan(5 * moved(20_000));
    expect(moved(20_000)).toBeGreaterThan(0);
  });

  test('takes a stopped primary back as the replica of its successor', () => {
    const script =
      ':cluster 3\n:replica n3 lag 0ms\nSET a 1\n:stop n3\nGET b\n:failover n3\nINCR a\n:start n3';
    expect(repliesOf(`${script}\n:node n3-replica\nREADONLY\nGET a`).slice(3)).toEqual([
      '(error) CLUSTERDOWN The cluster is down',
      'The replica took over: 1 key.\nNo write was lost.',
      '(integer) 2',
      'The former primary is back, as the replica.',
      'OK',
      '"2"',
    ]);
  });
});

describe('independent servers', () => {
  test('have their own data, settings and disk', () => {
    const script = ':nodes 2\nCONFIG SET appendonly yes appendfsync always\nSET a 1\n:node n2\nSET a 2';
    expect(repliesOf(`${script}\n:crash n1\n:crash\nGET a\n:node n1\nGET a`).slice(-2)).toEqual([
      '(nil)',
      '"1"',
    ]);
  });

  test('keep a client’s subscription on one while it talks to another', () => {
    const steps = stepsOf(
      ':nodes 2\n:client ear\nSUBSCRIBE c\n:node n2\nPING\n:client main\n:node n1\nPUBLISH c hi',
    );
    expect(steps.at(-1)).toMatchObject({ kind: 'message', client: 'ear', node: 'n1' });
  });

  test.each([
    ['30s', '(integer) 70'],
    ['-30s', '(integer) 130'],
    ['101s', '(integer) -2'],
  ])('see a clock that jumps by %s on one alone', (jump, ttl) => {
    const set = 'SET a 1 EX 100';
    const steps = stepsOf(`:nodes 2\n${set}\n:node n2\n${set}\n:skew n2 ${jump}\nTTL a\n:node n1\nTTL a`);
    expect([steps[5].text, steps[7].text]).toEqual([ttl, '(integer) 100']);
    expect(new Set(steps.map(({ time }) => time)).size).toBe(1);
  });

  test('stop as SHUTDOWN does, with the log flushed', () =>
    expect(repliesOf('CONFIG SET appendonly yes\nSET a 1\n:stop\nGET a\n:start\nGET a').slice(2)).toEqual([
      '(error) ERR the connection was refused: the server is down',
      'Restarted from the log: 1 key.\nNo write was lost.',
      '"1"',
    ]));

  test('cost nothing in an idle year', () => {
    const engine = createEngine();
    engine.start('CONFIG SET save "1 0"\n:nodes 16\n:replica lag 1s\nSET a 1 EX 100').resume();
    engine.advance(365 * 86_400_000);
    expect(engine.status().nodes.map(({ keys }) => keys)).toEqual(Array(17).fill(0));
    engine.close();
  });
});

test('a lab starts again as it was created after :reset, and a snapshot has all its nodes', async () => {
  const lab = await open({ cluster: 3, config: { 'maxmemory-policy': 'allkeys-lru' } });
  lab.call('SET', 'a', 1);
  const snapshot = lab.snapshot();
  lab.run(':reset');
  expect(lab.run('GET a\nCONFIG GET maxmemory-policy').map(({ node, reply }) => [node, reply])).toEqual([
    ['n3', null],
    ['n3', ['maxmemory-policy', 'allkeys-lru']],
  ]);
  const third = lab.connect({ node: 'n3' });
  lab.restore(snapshot);
  expect(await third.call('GET', 'a')).toBe('1');
  await expect(third.call('GET', 'b')).rejects.toThrow('MOVED 3300');
  lab.restore((await open()).snapshot());
  await expect(third.call('PING')).rejects.toThrow('closed');
});

test.each([
  [':cluster 17', 'bad-node-count'],
  [':nodes 0', 'bad-node-count'],
  [':nodes', 'directive-arguments'],
  [':node n2', 'unknown-node'],
  [':crash replica', 'unknown-node'],
  [':cluster 3\n:cluster 2', 'layout-is-set'],
  [':cluster\n:nodes 2', 'layout-is-set'],
  [':nodes 2\n:cluster', 'layout-is-set'],
  [':migrate 1 n1', 'no-cluster'],
  [':cluster 2\n:migrate 16384 n1', 'bad-slot'],
  [':cluster 2\n:stop n2\n:migrate 1 n2', 'node-is-stopped'],
  [':cluster 3\n:migrate 1 n2 0\n:migrate 1 n3', 'slot-is-moving'],
  [':replica lag 0ms\n:stop replica\n:failover', 'node-is-stopped'],
  [':replica lag 0ms\n:partition\n:failover\n:replica lag 0ms', 'former-primary-runs'],
  [':skew n1', 'bad-duration'],
  [':skew -99999d', 'clock-limit'],
])('%j is refused: %s', (script, id) =>
  expect(stepsOf(script).at(-1)).toMatchObject({ kind: 'invalid', diagnostics: [{ id }] }),
);

test.each([
  [{ cluster: 17 }, 'from 1 to 16'],
  [{ cluster: '3' }, 'from 1 to 16'],
  [{ cluster: 3, nodes: 2 }, 'not both'],
  [{ replicas: 2 }, 'from 0 to 1'],
  [{ config: { maxmemory: 'lots' } }, 'maxmemory'],
  [{ config: { appendonly: true } }, "'yes' or 'no'"],
])('createLab refuses %j', (options, message) => expect(createLab(options)).rejects.toThrow(message));
