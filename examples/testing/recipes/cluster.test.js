// node --test examples/testing/recipes/cluster.test.js
// Code that works on one server can fail on three shards, and must live through their changes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Cluster } from 'ioredis';
import { createLab } from 'kvlab';
import { listen } from 'kvlab/node';

async function openCluster(context) {
  const lab = await createLab({ cluster: 3, replicas: 1 });
  const server = await listen(lab);
  const cluster = new Cluster(server.urls);
  context.after(() => (cluster.disconnect(), lab.close()));
  return { lab, cluster };
}

test('keys of one command need one hash tag', async (context) => {
  const { cluster } = await openCluster(context);
  await assert.rejects(cluster.smove('cart:42', 'saved:42', 'tea'), /CROSSSLOT/);
  assert.equal(await cluster.smove('cart:{42}', 'saved:{42}', 'tea'), 0);
});

test('a counter lives through the move of its slot, and a failover', async (context) => {
  const { lab, cluster } = await openCluster(context);
  await cluster.incr('visits');
  lab.run(`:migrate ${lab.call('CLUSTER', 'KEYSLOT', 'visits')} n2`);
  await cluster.incr('visits');
  lab.run(':failover n2');
  assert.equal(await cluster.incr('visits'), 3);
});
