/** `--load` and `--save`: what a lab starts from, and at what time. */
import { createReadStream } from 'node:fs';
import { resolve, sep } from 'node:path';
import type { Bindings } from '../core/bindings.js';
import type { EngineOptions, RdbHeader } from '../core/engine-types.js';
import { type Engine, MAX_OWN_RDB_MIB } from '../core/engine.js';
import { RdbError, type RdbSummary } from '../core/rdb.js';
import { setupLines, type LabSetup } from '../core/setup.js';
import { toWord } from '../core/text.js';
import { SystemClock } from '../api/system-clock.js';
import { printable } from '../ui/console-text.js';
import { plural } from '../ui/language.js';
import { DumpFile } from './dump-file.js';
import { openEngine, type ServerFlags } from './open-engine.js';
import { cannotRead, readBytes } from './read-scripts.js';
import { cannotWrite } from './replace-file.js';
import type { SetupCommand } from './serve-settings.js';
import { UsageError } from './usage-error.js';

export interface SnapshotFlags extends ServerFlags {
  load?: string;
  save?: string;
}

export interface OpenOptions extends SnapshotFlags, EngineOptions, LabSetup {
  /** They come before the nodes are made, which copy the settings. */
  commands?: SetupCommand[];
  /** Without `--load`, it starts from the file of `--save`, as a server starts from its dump. */
  resumes?: boolean;
}

/** The user's side of a lab that has the process to itself. */
export interface Controls {
  /** Whether the command under way should stop. */
  isInterrupted(): boolean;
  /** SHUTDOWN has saved all that it should. */
  shutDown(): void;
}

const MOST_NAMED = 20;

const warn = (path: string, text: string): void =>
  console.error('%s', printable(`${path}: warning: ${text}`));
const momentText = (time: number): string => new Date(time).toISOString().replace(/\.\d+/, '');

function firstDeadline(engine: Engine): number | undefined {
  const { nextEvent } = engine.status();
  return nextEvent?.kind === 'expiry' || nextEvent?.kind === 'collection' ? nextEvent.at : undefined;
}

function warnOfLosses(path: string, summary: RdbSummary, now: number): void {
  const expired = [
    summary.expiredKeys > 0 && plural(summary.expiredKeys, { one: 'key', many: 'keys' }),
    summary.expiredFields > 0 && plural(summary.expiredFields, { one: 'hash field', many: 'hash fields' }),
  ].filter(Boolean);
  if (expired.length > 0) {
    const { savedAt } = summary;
    const remedy =
      savedAt !== null && savedAt < now ? `. "kvlab run --now ${savedAt}" starts when it was saved` : '';
    warn(
      path,
      `${expired.join(' and ')} had already expired by the lab's clock, ${momentText(now)}${remedy}`,
    );
  }
  for (const { db, name, type } of summary.skipped.slice(0, MOST_NAMED))
    warn(path, `the key ${toWord(name)} in database ${db} is left out: kvlab lacks the type ${type}`);
  if (summary.skippedKeys > MOST_NAMED)
    warn(
      path,
      `${summary.skippedKeys - MOST_NAMED} more such keys are left out. "kvlab analyze --json" names them`,
    );
  for (const module of summary.skippedModules) warn(path, `the data of the module ${module} is left out`);
}

/** A file holds deadlines, not times to live, so a clock that is behind its writer's stretches them. */
function warnOfLongerLives(path: string, { opensAt, shift }: RdbHeader, now: number): void {
  if (opensAt === null || opensAt - shift <= now) return;
  warn(
    path,
    `it was saved later than the lab's clock, ${momentText(now)}, so times to live are longer than they were. ` +
      `--now ${opensAt} starts when it was saved`,
  );
}

/** A lab of the command line, with its files. */
export class FiledLab {
  /** What it started from. */
  loaded: RdbSummary | undefined;
  /** Says that the clock is not where the user would expect it. */
  clockNote: string | undefined;

  private constructor(
    readonly engine: Engine,
    readonly systemClock: SystemClock | null,
    readonly dump: DumpFile | undefined,
    private readonly options: OpenOptions,
  ) {}

  static async open(bindings: Bindings, options: OpenOptions, controls?: Controls): Promise<FiledLab> {
    const { load, save, now, runningClock } = options;
    if (save === '-' || load === '-') throw new UsageError('--load and --save take a file, not "-"');
    const source = load ?? (options.resumes ? save : undefined);
    const dump = save === undefined ? undefined : new DumpFile(save, bindings, source);
    const systemClock = runningClock ? new SystemClock(Date.now()) : null;
    const engine = openEngine(bindings, { ...options, now: now ?? systemClock?.reading });
    const lab = new FiledLab(engine, systemClock, dump, options);
    if (controls) lab.#attach(controls);
    lab.#setUp();
    if (source !== undefined && !(dump?.is(source) && dump.isEmpty)) await lab.#load(source);
    dump?.ensureFormat(engine.status().server);
    return lab;
  }

  /** Writes the file of `--save`, if there is one, for the last time. */
  saveAtExit(): void {
    if (!this.dump) return;
    const { keptFormat } = this.dump;
    const { cluster, node, nodes } = this.engine.status();
    if (!cluster && nodes.some(({ shard }) => shard > 0))
      warn(this.dump.path, `a file holds one server, so it has only the data of ${node}`);
    const beyond = keptFormat && this.engine.query('keyBeyond', { server: keptFormat }).key;
    const isBeyond = typeof beyond === 'string';
    let bytes: Uint8Array;
    try {
      bytes = this.engine.saveRdb(this.#realTime(), isBeyond ? undefined : keptFormat);
    } catch (error) {
      throw error instanceof RangeError
        ? cannotWrite(this.dump.path, new Error('there is no memory for it'))
        : error;
    }
    if (isBeyond)
      throw this.dump.rescued(
        this.dump.refusal(`its format cannot hold the key "${printable(beyond)}"`),
        bytes,
      );
    this.dump.writeAtExit(bytes);
    const { inRealTime, shift } = this.engine.rdbHeader(bytes);
    const deadline = (firstDeadline(this.engine) ?? Infinity) + shift;
    if (inRealTime || deadline > Date.now()) return;
    warn(
      this.dump.path,
      `it has deadlines that are past in real time, from ${momentText(deadline)}, and a real server will drop those keys`,
    );
  }

  /** None if the user has set the clock, which then stands for real time. */
  #realTime(): number | undefined {
    return this.options.now === undefined ? (this.systemClock?.reading ?? Date.now()) : undefined;
  }

  #setUp(): void {
    const { commands = [], ...setup } = this.options;
    const layout = setupLines(setup).map((words) => ({ words, origin: `-${words[0]?.replace(':', '-')}` }));
    for (const { words, origin } of [...commands, ...layout]) {
      try {
        this.engine.setUp(words);
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        throw new UsageError(`${origin}: ${error.message.replace(/\.$/, '')}`);
      }
    }
  }

  #attach(controls: Controls): void {
    this.engine.attach({
      ...controls,
      hasDumpFile: this.dump !== undefined,
      dumpPath: this.dump ? resolve(this.dump.path).replaceAll(sep, '/') : '',
      id: process.pid,
      dumpFormat: this.dump?.keptFormat,
      realTime: () => this.#realTime(),
      writeDumpFile: (bytes) => {
        try {
          this.dump?.write(bytes);
          return true;
        } catch (error) {
          console.error('kvlab: %s.', (error as Error).message);
          return false;
        }
      },
    });
  }

  async #load(path: string): Promise<void> {
    const { engine, dump, options } = this;
    const bytes = await readBytes(createReadStream(path), 'a snapshot', MAX_OWN_RDB_MIB).catch(
      (error: unknown) => {
        throw cannotRead(printable(path), error);
      },
    );
    const header = engine.rdbHeader(bytes);
    engine.answerAs(options.as ?? header.server);
    // A manual clock goes on from where the lab that wrote the file stood, so that runs stay repeatable.
    const savedAt = options.runningClock ? header.opensAt : header.writersClock;
    const setsClock = options.now === undefined && savedAt !== null;
    // For a server that starts again from its own dump, the time in between has passed.
    const restarts =
      options.runningClock && dump?.is(path) && (options.load === undefined || header.inRealTime);
    if (setsClock) engine.startAt(restarts ? Math.max(savedAt, engine.now()) : savedAt);
    if (setsClock && !restarts)
      this.clockNote = `The clock starts at ${momentText(savedAt)}, when the file was saved.`;
    try {
      this.loaded = engine.loadRdb(bytes);
    } catch (error) {
      if (!(error instanceof RdbError)) throw error;
      const key = error.key === null ? '' : `, in the key "${error.key}"`;
      throw new UsageError(
        printable(`cannot load ${path}: at offset ${error.offset}${key}, ${error.detail}`),
      );
    }
    if (restarts && header.inRealTime) engine.adoptLoadedData();
    const { skipped, skippedModules } = this.loaded;
    if (skipped[0] && dump?.is(path))
      throw dump.refusal(
        `kvlab cannot keep its key ${toWord(skipped[0].name)}, of the type ${skipped[0].type}`,
      );
    if (skippedModules.length > 0 && dump?.is(path))
      throw dump.refusal(`kvlab cannot keep its data of modules (${skippedModules.join(', ')})`);
    warnOfLosses(path, this.loaded, engine.now());
    if (firstDeadline(engine) !== undefined) warnOfLongerLives(path, engine.rdbHeader(bytes), engine.now());
    // The time that loading took must not count against a file that opens at its own moment.
    if (this.clockNote) this.systemClock?.elapsed();
  }
}
