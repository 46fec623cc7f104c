// Unmodified cluster clients and tools, through a migration and a failover.
import { join } from 'node:path';
import { Cluster, Redis } from 'ioredis';
import { Cluster as Cluster5 } from 'ioredis-5';
import { createCluster } from 'redis';
import { createCluster as createCluster5 } from 'redis-5';
import Redlock from 'redlock';
import { expect, onTestFinished, test } from 'vitest';
import { ioredisConnector } from '../../dist/node.js';
import { referenceFolder } from '../../scripts/lib/toolchain.js';
import { kvlab } from '../support/cli.js';
import { eventually, runProgram, servedLab } from './support.js';

const redisCli = join(await referenceFolder(), 'redis-cli');

const ioredis = (Class, inMemory) => (lab, server) => {
  const redisOptions = inMemory ? { Connector: ioredisConnector(lab) } : {};
  const cluster = new Class([{ host: '127.0.0.1', port: server.port }], { redisOptions });
  onTestFinished(() => cluster.disconnect());
  return cluster.on('error', () => {});
};
const nodeRedis = (create) => async (_, server) => {
  const cluster = create({ rootNodes: server.urls.map((url) => ({ url })) }).on('error', () => {});
  onTestFinished(() => cluster.destroy());
  await cluster.connect();
  return cluster;
};

test.each([
  ['ioredis 6', ioredis(Cluster)],
  ['ioredis 5', ioredis(Cluster5)],
  ['ioredis 6 with no socket', ioredis(Cluster, true)],
  ['node-redis 6', nodeRedis(createCluster)],
  ['node-redis 5', nodeRedis(createCluster5)],
])('%s', async (_, connect) => {
  const { lab, server } = await servedLab({ cluster: 3, replicas: 1, clock: 'system' });
  const cluster = await connect(lab, server);
  const keys = ['b', 'c', '{a}1', '{a}2', '{a}3'];
  const incrementAll = () => Promise.all(keys.map((key) => cluster.incr(key)));
  const each = (count) => keys.map(() => count);
  expect(await incrementAll()).toEqual(each(1));
  lab.run(':migrate 15495 n1 2');
  expect(await incrementAll()).toEqual(each(2));
  lab.run(':migrate 15495 n1');
  expect(await incrementAll()).toEqual(each(3));

  // The two swap roles, and the former primary says MOVED.
  await lab.connect({ node: 'n2-replica' }).call('CLUSTER', 'FAILOVER');
  expect(await incrementAll()).toEqual(each(4));
  // The former primary dies, and is back a moment later as the replica.
  lab.run(':failover n1\n:start n1');
  await eventually(async () => expect(await cluster.get('b')).toBe('4'));
  expect(await incrementAll()).toEqual(each(5));
});

test('ioredis finds the successor of a primary that stays down, and refuses a pipeline across nodes', async () => {
  const { lab, server } = await servedLab({ cluster: 3, replicas: 1 });
  const cluster = ioredis(Cluster)(lab, server);
  await cluster.set('a', 1);
  await expect(cluster.pipeline().get('a').get('b').exec()).rejects.toThrow('same slots allocation group');
  lab.run(':failover n3');
  expect(await cluster.incr('a')).toBe(2);
});

test('redis-cli follows redirections, checks the cluster and reshards it', async () => {
  const { lab, server, port } = await servedLab({ cluster: 3 });
  lab.run(':repeat 2000 SET k:$i $i\n:replica n2 lag 0ms');
  await server.ready();
  expect(Object.keys(server.nodes)).toEqual(['n1', 'n2', 'n3', 'n2-replica']);
  const cli = async (...words) => (await runProgram(redisCli, words.map(String))).stdout;
  const idOf = (node) => lab.connect({ node }).call('CLUSTER', 'MYID');
  const address = `127.0.0.1:${port}`;
  const move = ['--cluster-from', await idOf('n3'), '--cluster-to', await idOf('n1'), '--cluster-slots', 300];
  await cli('--cluster', 'reshard', address, ...move, '--cluster-yes');
  const report = await cli('--cluster', 'check', address);
  for (const fact of [
    '2000 keys in 3 masters',
    '5761 slots',
    '1 additional replica(s)',
    'All nodes agree',
    'All 16384 slots covered',
  ])
    expect(report).toContain(fact);
  lab.run('SET a 1\n:migrate 15495 n2 1');
  expect(await cli('--cluster', 'check', address)).toContain('slots are open: 15495');
  expect(await cli('-c', '-p', port, 'INCR', 'a')).toBe('2\n');
  expect(
    (await kvlab(['run', '--url', server.url], { input: ':cluster 3\nINCR a\nGET k:5' })).stdout,
  ).toContain('(integer) 3\n"5"');
});

test('redlock needs a majority of five servers, and a jumping clock gives it two owners', async () => {
  const { lab, server } = await servedLab({ nodes: 5 });
  const clients = server.urls.map(
    (url) => new Redis(url, { maxRetriesPerRequest: 0, retryStrategy: () => 5 }),
  );
  for (const client of clients) {
    onTestFinished(() => client.disconnect());
    await client.on('error', () => {}).ping();
  }
  const redlock = new Redlock(clients, { retryCount: 0 });
  lab.run(':stop n4\n:stop n5');
  await redlock.lock('report', 600_000);
  lab.run(':start n4\n:start n5');
  await eventually(() => Promise.all(clients.map((client) => client.ping())));
  await expect(redlock.lock('report', 600_000)).rejects.toThrow(Redlock.LockError);
  lab.run(':skew n3 11m');
  expect((await redlock.lock('report', 600_000)).resource).toEqual(['report']);
});
