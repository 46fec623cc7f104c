// node tests/benchmarks/sweep.js [PATTERN] [--all]
// Times every command that a pipeline can repeat, at a small and a large size, in the lab and on Redis over loopback. It
// also judges the time estimate, by Redis's own account of each command. It lists the misses, or with --all every case.
import { once } from 'node:events';
import { connect } from 'node:net';
import { parseArgs } from 'node:util';
import '../support/from-source.js';
import { withReference } from '../support/reference.js';
import { encode, toLine } from '../support/resp.js';
import { exchange } from './cost/real-server.js';
import { geometricMean, milliseconds, report } from './peers/measure.js';

const { createEngine } = await import('../support/engine.js');
const { factor, TOLERANCE } = await import('./cost/estimates.js');
const { sweepCases } = await import('./sweep/cases.js');

const ROUNDS = 3;
const MOST_RATIO = 2;
/** A pipeline is made about this long, so that its one round trip does not count. */
const PIPELINE_MICROS = 2000;
const MOST_REPEATS = 2000;
/** A command that cannot be repeated on its data runs once in each of so many databases. */
const COPIES = { small: 100, large: 2 };
const CLEAR = [
  ['FLUSHALL', 'SYNC'],
  ['FUNCTION', 'FLUSH'],
  ['SCRIPT', 'FLUSH'],
  ['SELECT', 0],
];

const { values, positionals } = parseArgs({ allowPositionals: true, options: { all: { type: 'boolean' } } });
const bytesOf = (commands) => Buffer.concat(commands.map(encode));
const engine = createEngine({ databases: COPIES.small, now: Date.now() });
const connection = engine.connect();

/** What to send before the clock starts, and what to time. Its estimate is that of the commands which are timed. */
function planOf({ setUp, command, size }) {
  const runLine = (prefix) => engine.start(prefix + toLine(command), { maxLines: 1 }).resume().steps[0];
  engine.exchange(connection, bytesOf([...CLEAR, ...setUp]));
  const first = runLine('');
  const count = Math.min(Math.ceil(PIPELINE_MICROS / first.micros), MOST_REPEATS);
  const rest = runLine(`:repeat ${count} `);
  const isRepeatable =
    !rest.error &&
    rest.elapsedMs === 0 &&
    rest.work >= (count * first.work) / 2 &&
    rest.work <= count * (2 * first.work + 4);
  if (isRepeatable)
    return {
      before: [...CLEAR, ...setUp],
      timed: Array(count).fill(command),
      count,
      estimate: rest.micros / count,
    };
  const copies = /^(FUNCTION|SCRIPT|FLUSHALL)/.test(command[0]) ? 1 : COPIES[size];
  const inEach = (commands) =>
    Array.from({ length: copies }, (_, db) => [['SELECT', db], ...commands]).flat();
  return {
    before: [...CLEAR, ...inEach(setUp)],
    timed: inEach([command]),
    count: copies,
    estimate: first.micros,
  };
}

async function measure(socket, each) {
  const { before, timed, count, estimate } = planOf(each);
  const [setUp, requests] = [bytesOf([...before, ['CONFIG', 'RESETSTAT']]), bytesOf(timed)];
  const counter = new RegExp(
    `cmdstat_${each.command[0]}(?:\\|(?!resetstat)[\\w-]+)?:calls=${count},usec=(\\d+)`,
    'i',
  );
  let [ours, theirs, inside] = [Infinity, Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    engine.exchange(connection, setUp);
    ours = Math.min(ours, await milliseconds(() => engine.exchange(connection, requests)));
    await exchange(socket, [], setUp);
    theirs = Math.min(theirs, await milliseconds(() => exchange(socket, [], requests)));
    inside = Math.min(
      inside,
      Number(counter.exec(await exchange(socket, [['INFO', 'commandstats']]))?.[1]) || 1,
    );
  }
  return { ours: (1000 * ours) / count, theirs: (1000 * theirs) / count, estimate, inside: inside / count };
}

const results = [];
await withReference(
  async ({ port }) => {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true });
    await once(socket, 'connect');
    for (const each of sweepCases(new RegExp(positionals[0] ?? ''))) {
      const result = { ...each, ...(await measure(socket, each)), setUp: null };
      results.push(result);
      if (values.all || result.ours > MOST_RATIO * result.theirs)
        report(`${each.name} (${each.size}), µs; Redis`, result.ours, result.theirs, { most: MOST_RATIO });
    }
    socket.destroy();
  },
  undefined,
  ['--databases', COPIES.small],
);

const ratios = results.map(({ ours, theirs }) => ours / theirs);
const commands = new Set(results.map(({ command }) => command[0])).size;
console.log(
  `${results.length} cases of ${commands} commands; ${ratios.filter((ratio) => ratio > MOST_RATIO).length} are over ${MOST_RATIO}×.`,
);
report('the geometric mean of the ratios', geometricMean(ratios), 1, { most: 1 });

const misjudged = results.filter(({ estimate, inside }) => factor(estimate, inside) > TOLERANCE);
for (const { name, size, estimate, inside } of values.all ? misjudged : [])
  report(`estimate of ${name} (${size}), µs; Redis`, estimate, inside);
report(`estimates within ${TOLERANCE}×; all`, results.length - misjudged.length, results.length, {
  least: 0.95,
});
