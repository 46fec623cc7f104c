// A real cluster of three primaries on loopback.
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, startReference } from './reference.js';

const SLOTS = ['0 5460', '5461 10922', '10923 16383'];

/** Each node is a reference server with its `id`. */
export async function startCluster() {
  const nodes = [];
  for (const [index, slots] of SLOTS.entries()) {
    const bus = await freePort();
    const node = await startReference(['--cluster-enabled', 'yes', '--cluster-port', bus]);
    node.cli(`CLUSTER ADDSLOTSRANGE ${slots}\nCLUSTER SET-CONFIG-EPOCH ${index + 1}`);
    for (const other of nodes) node.cli(`CLUSTER MEET 127.0.0.1 ${other.port} ${other.bus}`);
    nodes.push({ ...node, bus, id: JSON.parse(node.cli('CLUSTER MYID')) });
  }
  while (!nodes.every((node) => node.cli('CLUSTER INFO').includes('cluster_state:ok'))) await sleep(100);
  return nodes;
}
