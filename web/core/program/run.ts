/** One run of a program: joins its sandbox to a simulation, and turns that until the program ends. */
import type { QuickJSWASMModule } from 'quickjs-emscripten-core';
import type { Engine } from '../engine.js';
import type { Client } from './client.js';
import { Database } from './database.js';
import { MAX_MEASURES, Measures } from './measures.js';
import { planOf } from './plan.js';
import {
  DEATH,
  type GuestCall,
  type HostAnswer,
  type HostNews,
  type Thrown,
  type WireReply,
} from './protocol.js';
import { brief, repliesIn } from './replies.js';
import type { ProgramFailure, ProgramResult } from './result.js';
import { Sandbox } from './sandbox.js';
import { Refusal, Simulation } from './simulation.js';
import { commandLine } from './story.js';
import type { Timer } from './timeline.js';

/** The source whose lines are told of. */
export const OWN_FILE = 'answer.js';
/** A timer that fires is one turn, and a command two. */
export const MAX_TURNS = 2_000_000;
const MAX_OUTPUT_LINES = 10_000;
const MAX_LINE_LENGTH = 10_000;
const MAX_MARKS = 20;

export interface RunSetup {
  /** Sources by file name. The last is the one whose default export is called. */
  modules: Record<string, string>;
  /** The names of the commands in lower case, with spaces between. */
  commands: string;
  seed: number;
  storyLimit: number;
  turnLimit: number;
  /** The server is down between these moments. */
  outage?: { fromMs: number; toMs: number };
}

const OWN_FRAME = /\banswer\.js:(\d+)/;

function lineIn(stack: string): number | null {
  const line = OWN_FRAME.exec(stack)?.[1];
  return line === undefined ? null : Number(line);
}

/**
 * QuickJS knows only the line of the last call or property that it has passed, which may be before a bare loop. So this
 * finds the loop that is around that line, or else the first after it.
 */
function loopNear(source: string, line: number | null): number | null {
  const lines = source.split('\n');
  const isLoop = (text: string): boolean => /\b(for|while)\s*\(|\bdo\s*\{/.test(text);
  const at = (line ?? 1) - 1;
  for (let place = at, indent = Infinity; place >= 0; place--) {
    const own = lines[place]?.search(/\S/) ?? -1;
    if (own < 0 || own >= indent) continue;
    if (isLoop(lines[place]!)) return place + 1;
    indent = own;
  }
  return lines.findIndex((text, place) => place > at && isLoop(text)) + 1 || line;
}

/** As ioredis does, it rounds an integer that a number cannot hold. */
const toWire = (_: string, value: unknown): unknown => (typeof value === 'bigint' ? Number(value) : value);

export class ProgramRun {
  readonly simulation: Simulation;
  /** What it exports as `explore`. */
  options: unknown;
  turns = 0;
  /** It ended because a client had died. */
  diedWithClient = false;
  readonly #sandbox: Sandbox;
  readonly #database: Database;
  readonly #measures = new Measures();
  readonly #queueLengths = new Measures();
  readonly #timers = new Map<number, Timer>();
  readonly #output: string[] = [];
  readonly #marks: ProgramResult['marks'] = [];
  #loggedLines = 0;
  #commands = 0;
  #lastStack = '';
  #end: { failure: ProgramFailure | null } | null = null;

  constructor(
    interpreter: QuickJSWASMModule,
    engine: Engine,
    private readonly setup: RunSetup,
  ) {
    const simulation = (this.simulation = new Simulation(engine, setup.seed, setup.storyLimit));
    this.#database = new Database(simulation, (length) =>
      this.#queueLengths.add('', 'value', simulation.now, length),
    );
    this.#sandbox = new Sandbox(interpreter, setup.modules, (call) => this.#answer(call));
  }

  /** After a failure of memory or a loop, the interpreter is of no further use. */
  complete(): ProgramResult {
    const { simulation } = this;
    const { modules, seed, commands, turnLimit, outage } = this.setup;
    if (outage) {
      simulation.timeline.at(outage.fromMs, () =>
        this.#direct(':fault name outage down', null, ':fault down'),
      );
      simulation.timeline.at(outage.toMs, () => this.#direct(':fault off outage', null, ':fault off'));
    }
    this.#tell([
      'start',
      Object.keys(modules).at(-1)!,
      simulation.startedAt,
      planOf(seed)?.chance ?? seed,
      commands,
    ]);
    while (!this.#end) {
      if (++this.turns > turnLimit) this.#fail('endless', '', this.#lastStack);
      else this.#turn();
    }
    const { failure } = this.#end;
    if (!isFatal(failure)) this.#sandbox.dispose();
    const story = simulation.finish(failure === null);
    const { figures } = this.#database;
    const [queue = null] = figures.longestQueue > 0 ? this.#queueLengths.report(simulation.now) : [];
    return {
      failure,
      output: this.#output,
      omittedOutput: this.#loggedLines - this.#output.length,
      elapsedMs: simulation.now,
      commands: this.#commands,
      measures: this.#measures.report(simulation.now),
      database: figures.reads + figures.writes > 0 ? { ...figures, queue } : null,
      marks: this.#marks,
      story,
    };
  }

  #turn(): void {
    try {
      if (!this.simulation.turn()) this.#failAsStuck();
    } catch (error) {
      // Such as a client of a node that is not there, or a clock past its end.
      if (!(error instanceof Refusal || error instanceof RangeError)) throw error;
      this.#fail('error', error.message, this.#lastStack);
    }
  }

  #failAsStuck(): void {
    const request = this.simulation.blocked[0]?.running?.request;
    if (request)
      this.#end = {
        failure: { kind: 'stuck', message: brief(commandLine(request.words)), line: request.line() },
      };
    else this.#fail('stuck', '', this.#tell(['stuck']) || this.#lastStack);
  }

  #fail(kind: ProgramFailure['kind'], message: string, stack: string): void {
    this.#end ??= { failure: { kind, message: message.slice(0, MAX_LINE_LENGTH), line: lineIn(stack) } };
  }

  #failInLoop(line: number | null): void {
    this.#end ??= {
      failure: { kind: 'loop', message: '', line: loopNear(this.setup.modules[OWN_FILE] ?? '', line) },
    };
  }

  #failWith({ name, message, stack }: Thrown): void {
    const place = lineIn(stack) === null && name === '' ? this.#lastStack : stack;
    this.diedWithClient = name === DEATH && !this.#end;
    if (this.#sandbox.isOverdue) this.#failInLoop(lineIn(stack) ?? lineIn(this.#lastStack));
    // With no memory left for an error, QuickJS throws null.
    else if (
      name === '' ? message === 'null' : name === 'InternalError' && /out of memory|too long/.test(message)
    )
      this.#fail('memory', '', place);
    else this.#fail('error', name ? `${name}: ${message}` : message, place);
  }

  #tell(news: HostNews): string | undefined {
    if (this.#end) return undefined;
    const sandbox = this.#sandbox;
    const answer = sandbox.tell(
      JSON.stringify([this.simulation.now, news], news[0] === 'wake' ? undefined : toWire),
      () => this.#end !== null,
    );
    if (sandbox.thrown || sandbox.isOverdue)
      this.#failWith(sandbox.thrown ?? { name: '', message: '', stack: '' });
    return answer;
  }

  /** Gives the answer to the last of the calls. A refusal ends the run. */
  #answer(calls: string): string | undefined {
    let value: unknown;
    for (const call of JSON.parse(calls) as GuestCall[]) {
      try {
        value = this.#end ? undefined : this.#obey(call);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.#fail('error', error.message, call[0] === 'directive' ? call[2] : '');
      }
    }
    return value === undefined
      ? undefined
      : JSON.stringify({ value, now: this.simulation.now } satisfies HostAnswer);
  }

  #obey(call: GuestCall): unknown {
    const { simulation } = this;
    switch (call[0]) {
      case 'send': {
        const [, name, words, stack] = call;
        this.#commands += 1;
        this.#lastStack = stack;
        return this.#withClient(name, (client) =>
          simulation.send(client, { words, line: () => lineIn(stack) }),
        );
      }
      case 'timer':
        return void this.#timers.set(
          call[1],
          simulation.timeline.after(call[2], () => this.#wake(call[1])),
        );
      case 'clear':
        Object.assign(this.#timers.get(call[1]) ?? {}, { action: null });
        return void this.#timers.delete(call[1]);
      case 'db': {
        const [, id, name, key, value, stack] = call;
        this.#lastStack = stack;
        return this.#database.call(
          name,
          key,
          value,
          () => lineIn(stack),
          (result) => void this.#tell(['wake', id, result]),
        );
      }
      case 'measure':
        if (this.#measures.add(brief(call[1]), call[2], simulation.now, call[3], call[4])) return undefined;
        throw new Refusal(`A program may measure ${MAX_MEASURES} things.`);
      case 'summary':
        return this.#measures.summaryOf(brief(call[1]), simulation.now);
      case 'connect':
        return this.#connect(call[1], call[2] ?? undefined).name;
      case 'close':
      case 'kill':
        return this.#withClient(call[1], (client) =>
          simulation.close(client, call[0] === 'kill' ? 'death' : 'quit'),
        );
      case 'freeze':
        if (!(typeof call[2] === 'number' && call[2] >= 0))
          throw new Refusal('freeze takes a client and a number of milliseconds.');
        return this.#withClient(call[1], (client) => simulation.freeze(client, call[2]));
      case 'db-set-up':
        return this.#database.configure(call[1], call[2]);
      case 'db-figures':
        return this.#database.figures;
      case 'directive':
        return this.#direct(call[1], lineIn(call[2]));
      case 'log':
        if (++this.#loggedLines <= MAX_OUTPUT_LINES) this.#output.push(call[1].slice(0, MAX_LINE_LENGTH));
        return undefined;
      case 'options':
        return void (this.options = call[1]);
      case 'check':
        return this.#fail('check', call[1], call[2]);
      case 'end':
        return call[1] ? this.#failWith(call[1]) : void (this.#end = { failure: null });
    }
  }

  #wake(id: number): void {
    this.#timers.delete(id);
    this.#tell(['wake', id]);
  }

  #direct(text: string, line: number | null, mark = text): string {
    const { now } = this.simulation;
    if (now > 0 && this.#marks.length < MAX_MARKS) this.#marks.push({ at: now, text: brief(mark) });
    return this.simulation.directive(text, line);
  }

  #withClient(name: string, use: (client: Client) => void): void {
    const client = this.simulation.clientNamed(name);
    if (client) use(client);
  }

  #connect(name: string, node: string | undefined): Client {
    if (node !== undefined && !/^[\w-]+$/.test(node))
      throw new Refusal("A node has a name such as 'n2' or 'replica'.");
    const pass = (kind: 'reply' | 'message') => (frames: Uint8Array) =>
      void this.#tell([kind, client.name, repliesIn(frames) as WireReply[]]);
    const client: Client = this.simulation.connect(
      name,
      {
        reply: pass('reply'),
        message: pass('message'),
        lose: (loss) => void this.#tell(['lose', client.name, loss]),
      },
      node,
    );
    return client;
  }
}

export const isFatal = (failure: ProgramFailure | null): boolean =>
  failure?.kind === 'loop' || failure?.kind === 'memory';
