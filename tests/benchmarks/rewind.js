// How long a step through the history takes after a fill of a million elements, beside the fill itself.
import '../support/from-source.js';

const { HostedLab } = await import('../support/hosted-lab.js');

const FILLS = ['HSET big field:$i $i', 'ZADD big $i member:$i', 'SET key:$i $i'];
/** Back over two commands and the fill, and forward across it again. */
const MOMENTS = [3, 2, 1, 2, 4];
const ROUNDS = 3;
/** What still feels immediate. */
const TARGET_MS = 100;

async function timed(work) {
  const started = performance.now();
  await work();
  return Math.round(performance.now() - started);
}

const rows = [];
for (const fill of FILLS) {
  const lab = await HostedLab.open();
  const fillMs = await timed(() => lab.run(`SET a 1\n:repeat 1000000 ${fill}\nINCR a\nINCR a`));
  const steps = [];
  for (let round = 0; round < ROUNDS; round++)
    for (const moment of MOMENTS) steps.push(await timed(() => lab.seek(moment)));
  steps.sort((a, b) => a - b);
  rows.push({ fill, fillMs, medianStepMs: steps[steps.length >> 1], slowestStepMs: steps.at(-1) });
}
console.table(rows);
if (rows.some(({ medianStepMs }) => medianStepMs > TARGET_MS)) process.exitCode = 1;
