import type { Bindings } from '../../core/bindings.js';
import { Engine } from '../../core/engine.js';
import { obstaclesIn, RemoteDriver, type Obstacle } from '../../core/remote.js';
import type { Step } from '../../core/types.js';
import { loadBindings } from '../../node/load.js';
import { printable } from '../../ui/console-text.js';
import { outliveReader, Output } from '../output.js';
import { isProgramFile, readRunnableScripts, type RunnableScript } from '../read-scripts.js';
import { complaints, jsonLine, withHelp, type Complaint } from '../step-text.js';
import { UsageError } from '../usage-error.js';
import { nameOf, parseAddress } from './address.js';
import { concernsOneNode } from './commands.js';
import { RemoteHost, StoppedError } from './host.js';
import { RemoteError } from './link.js';
import { Topology } from './topology.js';

export interface RemoteFlags {
  url: string;
  escape?: boolean;
  json?: boolean;
  allowServerWide?: boolean;
}

const SIMULATION = 'only simulates: it has no meaning on a real server';
const REFUSALS: Readonly<Record<string, string>> = {
  ':reset': "would destroy a real server's data",
  ':crash': "would destroy a real server's data",
  ':stop': 'would shut a real server down',
  KVLAB: 'is for a lab, and is never sent to a server',
  ':failover': "would lose a real server's writes",
  ':bigkeys': 'looks inside the lab: for a real server, use redis-cli --bigkeys',
  ':memkeys': 'looks inside the lab: for a real server, use redis-cli --memkeys',
};

function refusalOf({ kind, subject }: Obstacle): string {
  if (kind === 'lab-only') return `${subject} ${REFUSALS[subject] ?? SIMULATION}`;
  if (kind === 'no-replies') return `${subject} would leave no replies to print`;
  return `${subject}; it needs --allow-server-wide`;
}

const complain = (name: string, { line, text }: Complaint): void =>
  console.error('%s', `${name}:${line}: ${printable(text)}`);

/** Throws if any line cannot run on a real server. */
function judge(
  scripts: readonly RunnableScript[],
  bindings: Bindings,
  { allowServerWide }: RemoteFlags,
): { needsCluster: boolean } {
  let [impossible, unallowed, needsCluster] = [false, false, false];
  for (const { name, text } of scripts) {
    for (const obstacle of obstaclesIn(bindings, text)) {
      const { kind, line } = obstacle;
      needsCluster ||= kind === 'needs-cluster';
      if (kind === 'needs-cluster' || (kind === 'server-wide' && allowServerWide)) continue;
      complain(name, { line, text: refusalOf(obstacle) });
      if (kind === 'server-wide') unallowed = true;
      else impossible = true;
    }
  }
  if (!impossible && !unallowed) return { needsCluster };
  const remedy = impossible
    ? 'run without --url'
    : 'add --allow-server-wide if all of this server is yours to change';
  throw new UsageError(`nothing was sent. Take those lines out, or ${remedy}`);
}

/** A Step less all that only the lab can see: cost, keys, encodings and advice. */
function visiblePart(step: Step): Partial<Step> {
  const { kind, line, client, argv, reply, queued, text, error, diagnostics, time, elapsedMs } = step;
  return { kind, line, client, argv, reply, queued, text, error, diagnostics, time, elapsedMs };
}

/** The real time, but never going back, since the driver times its sleeps by it. */
const now = (): number => Math.floor(performance.timeOrigin + performance.now());

class RemoteRun {
  readonly #driver: RemoteDriver;
  readonly #host: RemoteHost;
  /** A local engine that runs nothing, and only supplies the text of HELP. */
  readonly #engine: Engine;
  #warnedLine = 0;

  constructor(
    private readonly topology: Topology,
    bindings: Bindings,
    private readonly flags: RemoteFlags,
  ) {
    this.#driver = new RemoteDriver(bindings, now);
    this.#host = new RemoteHost(topology, bindings, this.#driver);
    this.#engine = new Engine(bindings);
  }

  /** Connects the first client. */
  open(): Promise<void> {
    return this.#host.perform(this.#driver.takeRequests(), 0);
  }

  close(): Promise<void> {
    return this.#host.close();
  }

  /** Returns whether the next script should run. */
  async run({ name, text, isBlock }: RunnableScript): Promise<boolean> {
    this.#driver.start(text, this.flags.escape ?? false);
    this.#warnedLine = 0;
    let line = 0;
    try {
      for (;;) {
        const { steps, state, nextLine } = this.#driver.resume();
        line = nextLine ?? line;
        await this.#print(name, steps);
        if (state !== 'running')
          return isBlock ?? (state === 'done' && !steps.some(({ kind }) => kind === 'stalled'));
        await this.#host.perform(this.#driver.takeRequests(), line);
      }
    } catch (error) {
      if (!(error instanceof StoppedError || error instanceof RemoteError)) throw error;
      await this.#print(name, this.#driver.report().steps);
      complain(name, { line: error instanceof StoppedError ? error.line : line, text: error.message });
      process.exitCode = 1;
      return false;
    }
  }

  /** Each reply is shown at once: the next may be slow, and what a real server has done must not go untold. */
  async #print(name: string, steps: readonly Step[]): Promise<void> {
    const output = new Output();
    for (const bare of steps) {
      await this.#warnOfOneNode(bare);
      const step = withHelp(bare, this.#engine);
      if (this.flags.json) output.add(jsonLine(visiblePart(step)));
      else if (step.kind !== 'stalled' && step.text !== '') output.add(step.text);
      if (step.kind === 'invalid' || step.kind === 'stalled') process.exitCode = 1;
    }
    if (!output.empty) await output.flush();
    for (const problem of steps.flatMap(complaints)) complain(name, problem);
  }

  async #warnOfOneNode({ line, words, diagnostics }: Step): Promise<void> {
    if (line === this.#warnedLine || !concernsOneNode(words) || !(await this.topology.isCluster())) return;
    this.#warnedLine = line;
    const text = `this concerns only the node ${nameOf(this.topology.first)}, not its whole cluster`;
    const subject = words[0] ?? '';
    diagnostics.push({ line, column: 1, endColumn: 1, severity: 'warning', id: 'one-node', subject, text });
  }
}

/** `kvlab run --url`. All of the scripts are read and judged before any connection is opened. */
export async function runRemotely(files: readonly string[], flags: RemoteFlags): Promise<void> {
  const topology = new Topology(parseAddress(flags.url));
  const scripts = await readRunnableScripts(files);
  const program = scripts.find(isProgramFile);
  if (program) throw new UsageError(`${program.name} is a program, which runs only in a lab`);
  const bindings = await loadBindings();
  const { needsCluster } = judge(scripts, bindings, flags);
  const run = new RemoteRun(topology, bindings, flags);
  try {
    if (needsCluster && !(await topology.isCluster())) {
      throw new UsageError(
        `the script has :cluster, but ${nameOf(topology.first)} lists no cluster. Nothing has run`,
      );
    }
    await run.open();
    outliveReader();
    for (const script of scripts) if (!(await run.run(script))) break;
  } catch (error) {
    throw error instanceof RemoteError ? new UsageError(error.message) : error;
  } finally {
    await run.close();
  }
}
