// node tests/benchmarks/peers.js [starts|suite|calls|serving|run|fills|downloads]…
import { run } from '../../scripts/lib/shell.js';
import '../support/from-source.js';

await run('npm', ['ci', '--no-audit', '--no-fund', '--loglevel=error'], {
  cwd: new URL('peers/', import.meta.url),
});
const { measureCalls, measureStarts } = await import('./peers/calls.js');
const { measureFills, measureRun, measureServing } = await import('./peers/loads.js');
const { measureSuite } = await import('./peers/suite.js');
const { measureDownloads } = await import('./peers/downloads.js');

const parts = {
  starts: measureStarts,
  suite: measureSuite,
  calls: measureCalls,
  serving: measureServing,
  run: measureRun,
  fills: measureFills,
  downloads: measureDownloads,
};
console.log(
  'work; peer'.padEnd(62),
  ...['kvlab', 'peer', 'ratio', 'target'].map((title) => title.padStart(11)),
);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
