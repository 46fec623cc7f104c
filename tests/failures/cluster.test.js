// What a client sees of a cluster, beside a real one of three shards and a replica. The tests build on each other.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCluster } from '../support/cluster.js';
import { freePort, startReference } from '../support/reference.js';
import { Side } from './side-by-side.js';
import { until } from './support.js';

let servers, real, ours;

beforeAll(async () => {
  const [n1, n2, n3] = await startCluster();
  const replica = await startReference(['--cluster-enabled', 'yes', '--cluster-port', await freePort()]);
  servers = [n1, n2, n3, replica];
  n1.cli('CONFIG SET repl-diskless-sync-delay 0 repl-ping-replica-period 1');
  for (const node of [n1, n2, n3]) replica.cli(`CLUSTER MEET 127.0.0.1 ${node.port} ${node.bus}`);
  await until(() => replica.cli(`CLUSTER REPLICATE ${n1.id}`) === 'OK\n');
  await until(() => servers.every((node) => node.cli('CLUSTER SLOTS').includes(String(replica.port))));
  await until(() => replica.cli('CLUSTER INFO').includes('cluster_state:ok'));
  real = new Side({ n1, n2, n3, 'n1-replica': replica });

  ours = await Side.ofLab({ cluster: 3, replicas: 1 });
  // The real one has a replica for the first shard alone.
  ours.lab.run(':stop n2-replica\n:stop n3-replica');
  for (const name of ['n2-replica', 'n3-replica']) delete ours.nodes[name];
  for (const side of [real, ours]) await side.learnIds();
});

afterAll(async () => {
  for (const side of [real, ours]) side?.close();
  for (const server of servers ?? []) await server.stop();
});

const same = async (script) => expect(await ours.run(script)).toEqual(await real.run(script));
/** For what a real cluster spreads by gossip. */
const inTheEnd = async (line) => {
  const wanted = await ours.ask(line);
  await expect.poll(() => real.ask(line), { timeout: 120_000 }).toBe(wanted);
};

// b is in slot 3300, of n1; c is on n2; a is on n3.
test('a node redirects what is not its own, and keeps the rest to itself', () =>
  same(String.raw`
    n1: CLUSTER SLOTS
    n1: SET b 1
    n1: SET a 1
    n3: SET a 1
    n2: GET a
    n1: KEYS *
    n2: DBSIZE
    n1: MGET a b
    n1: WATCH a
    n1: MULTI
    n1: GET a
    n1: EXEC
    n1: EVAL "return redis.call('GET', 'a')" 0
    n1: EVAL "return redis.call('GET', 'a')" 1 b
    n1: EVAL "return redis.call('GET', 'b')" 0
    n1: EVAL "return 1" 1 a
    n1: SPUBLISH a 1
    n1: CLUSTER COUNTKEYSINSLOT 15495
    n1: CLUSTER COUNT-FAILURE-REPORTS $id.n2
    n1: CLUSTER REPLICAS $id.n1-replica
    n1: CLUSTER REPLICAS nobody
    n1: CLUSTER FAILOVER
    n1: WAIT 1 0`));

test('CLUSTER NODES has the same members, roles and slots', async () => {
  const members = async (side) =>
    JSON.parse(await side.ask('n2: CLUSTER NODES'))
      .trim()
      .split('\n')
      .filter((line) => line.startsWith('<'))
      .map((line) => line.replace(/@\d+/, '').replace(/ \d+ \d+ (?=\d+ connected)/, ' '))
      .sort();
  expect(await members(ours)).toEqual(await members(real));
});

test('a replica answers only a client that has said READONLY', () =>
  same(String.raw`
    n1-replica: GET b
    n1-replica: EVAL "return redis.call('GET', 'b')" 0
    n1-replica: SPUBLISH b 1
    n1-replica: READONLY
    n1-replica: GET b
    n1-replica: GET a
    n1-replica: SET b 2
    n1-replica: FLUSHALL
    n1-replica: EVAL "return redis.call('GET', 'b')" 1 b
    n1-replica: EVAL "return redis.call('SET', 'b', 1)" 1 b
    n1-replica: EVAL "#!lua\nreturn 1" 1 b
    n1-replica: MULTI
    n1-replica: SET b 1
    n1-replica: EXEC
    n1-replica: CLUSTER SETSLOT 1 STABLE
    n1-replica: CLUSTER FAILOVER x
    n1-replica: CLUSTER FAILOVER force x
    n1-replica: READWRITE
    n1-replica: GET b`));

test('a message reaches every node, and a shard message its own shard', async () => {
  await same(`
    n3/ear: SUBSCRIBE news
    n1-replica/ear: SSUBSCRIBE b
    n2: PUBLISH news hello
    n1: SPUBLISH b hello`);
  for (const name of ['n3/ear', 'n1-replica/ear']) {
    const heard = async (side) => side.named(await (await side.client(name)).next());
    expect(await heard(ours)).toBe(await heard(real));
  }
});

test('a slot moves, with ASK and TRYAGAIN on the way', async () => {
  await same('n1/ear: SSUBSCRIBE {b}news');
  const waits = [];
  for (const side of [ours, real]) {
    waits.push(side.ask('n1/worker: BLPOP {b}jobs 0'));
    await until(async () => (await side.ask('n1: INFO clients')).includes('blocked_clients:1'));
  }
  await same(String.raw`
    n1: MSET {b}2 2 {b}3 3
    n1: EXPIRE {b}3 5000
    n1: CLUSTER SETSLOT 99999 STABLE
    n1: CLUSTER SETSLOT 1 STABLE x
    n1: CLUSTER SETSLOT 1 MIGRATING x
    n1: CLUSTER SETSLOT 16000 MIGRATING x
    n1: CLUSTER SETSLOT 1 IMPORTING x
    n1: CLUSTER SETSLOT 1 NODE x
    n1: CLUSTER SETSLOT 1 NODE $id.n1-replica
    n1: CLUSTER SETSLOT 3300 NODE $id.n2
    n2: CLUSTER SETSLOT 3300 IMPORTING $id.n1
    n1: CLUSTER SETSLOT 3300 MIGRATING $id.n2
    n1: GET b
    n1: SET {b}new 1
    n1: MGET b {b}new
    n1: MGET {b}x {b}y
    n1: EVAL "return redis.call('GET', '{b}x')" 1 b
    n1: EVAL "return redis.call('MGET', 'b', '{b}x')" 1 b
    n1: MIGRATE 127.0.0.1 $port.n2 {b}x 0 5000
    n1: MIGRATE 127.0.0.1 $port.n3 b 0 5000
    n1: MIGRATE 127.0.0.1 $port.n2 b 0 5000 KEYS b
    n1: MIGRATE 127.0.0.1 $port.n2 b x 5000
    n1: MIGRATE 127.0.0.1 $port.n2 b 0 5000 x
    n1: MIGRATE 127.0.0.1 $port.n2 b 0 5000 COPY
    n1: MIGRATE 127.0.0.1 $port.n2 b 0 5000
    n1/late: MULTI
    n1/late: GET b
    n1: MIGRATE 127.0.0.1 $port.n2 b 0 5000 REPLACE
    n1/late: EXEC
    n1/late: EXEC
    n1: GET b
    n2: GET b
    n2: ASKING
    n2: GET b
    n2: GET b
    n2: ASKING
    n2: MGET b {b}2
    n2: ASKING
    n2: MGET {b}2 {b}2
    n2: ASKING
    n2: MULTI
    n2: GET b
    n2: GET b
    n2: EXEC
    n2: GET b
    n1: MIGRATE 127.0.0.1 $port.n2 "" 0 5000 KEYS {b}2 {b}3 {b}x
    n1: CLUSTER GETKEYSINSLOT 3300 10
    n2: CLUSTER COUNTKEYSINSLOT 3300
    n2: CLUSTER SETSLOT 3300 NODE $id.n2
    n1: CLUSTER SETSLOT 3300 NODE $id.n2
    n3: CLUSTER SETSLOT 3300 NODE $id.n2
    n1: GET b
    n2: MGET b {b}2
    n2: EVAL "return redis.call('TTL', KEYS[1]) > 4000" 1 {b}3`);
  expect(await waits[0]).toBe(await waits[1]);
  const told = async (side) => side.named(await (await side.client('n1/ear')).next());
  expect(await told(ours)).toBe(await told(real));
  await inTheEnd('n3: CLUSTER SLOTS');
});

test('CLUSTER FAILOVER swaps a primary and its replica, and loses nothing', async () => {
  await same('n1: SET f kept\nn1-replica: CLUSTER FAILOVER');
  for (const line of ['n1-replica: GET f', 'n1: GET f', 'n2: GET f']) await inTheEnd(line);
  expect(await ours.ask('n1-replica: GET f')).toBe('"kept"');
});

test('without one of its primaries, the cluster is down', async () => {
  for (const side of [real, ours])
    for (const name of Object.keys(side.nodes))
      await side.ask(`${name}: CONFIG SET cluster-node-timeout 500`);
  await servers.splice(2, 1)[0].stop();
  ours.lab.run(':stop n3');
  await inTheEnd('n2: GET b');
  await same(String.raw`
    n2: GET b
    n2: DBSIZE
    n2: EVAL "return redis.call('GET', 'b')" 0
    n2: CONFIG SET cluster-allow-reads-when-down yes
    n2: GET b
    n2: SET b 2
    n2: EVAL "return redis.call('SET', 'b', 2)" 1 b
    n2: CONFIG SET cluster-require-full-coverage no`);
  await inTheEnd('n2: SET b 2');
  await same('n2: GET a');
});
