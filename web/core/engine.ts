import type { Bindings, NativeLab } from './bindings.js';
import { CallSlot } from './call-slot.js';
import type { ClientStep } from './client-step.js';
import { readDrivenEvents, type DrivenEvent } from './driven.js';
import type {
  CommandDoc,
  ConnectOptions,
  EngineOptions,
  EngineProcess,
  KeyPage,
  KeyQuery,
  LabStatus,
  RdbHeader,
  RunBudget,
  RunOptions,
  RunProgress,
} from './engine-types.js';
import { queryWords, whole, type QueryAnswer, type QueryArguments, type QueryName } from './queries.js';
import { RdbError, type RdbFault, type RdbSummary } from './rdb.js';
import { encodeCommand, ReplyReader, type Argument } from './resp.js';
import { isServerName, SERVER_NAMES, type ServerName } from './servers.js';
import { toDiagnostic, toStep, type ReportedDiagnostic, type ReportedStep } from './step.js';
import { decodeText, isBytes, toBytes } from './text.js';
import type { Diagnostic, Inspection, InspectOptions, UnrecordedWait } from './types.js';

/** 2026-01-01T00:00:00Z */
export const DEFAULT_START = 1_767_225_600_000;
/** The last moment of the year 9999. */
export const END_OF_TIME = 253_402_300_799_999;
const USUAL_DATABASES = 16;
export const MAX_DATABASES = 10_000;
const CONNECTION_STYLES = ['plain', 'paced', 'enveloped'];
const MAX_RDB_MIB = 1024;
/** For the format that kvlab writes, since a lab's data can overshoot its limit. Node reads no more at once. */
export const MAX_OWN_RDB_MIB = 2047;
/** Far more than any server's notes take. */
export const RDB_HEADER_BYTES = 4096;
/** What the engine returns instead of a reply's length when the command blocks. */
const BLOCKED = -1;

/**
 * For what moves the clock: called whenever a connection has something to hear before the clock moves on. It must
 * take every connection that is ready, and may use the lab.
 */
export type OnPause = () => void;

/** A script under way. It does nothing between calls, so its host decides how long to keep the thread. */
export interface ScriptRun {
  /** Goes on until the script ends, waits or spends the budget. */
  resume(budget?: RunBudget, onPause?: OnPause): RunProgress;
  /** Ends the run where it stands; commands that it left blocked stop waiting. */
  cancel(): RunProgress;
}

const parse = <T>(json: Uint8Array): T => JSON.parse(decodeText(json)) as T;

/** One lab inside the WebAssembly module. It keeps no timers: time moves only by `advance`. */
export class Engine {
  #native: NativeLab | null;
  #hasDumpFile = false;
  readonly #slot: CallSlot;

  constructor(
    readonly bindings: Bindings,
    {
      seed = 1,
      now = DEFAULT_START,
      runningClock = false,
      as,
      deny,
      databases = USUAL_DATABASES,
    }: EngineOptions = {},
  ) {
    if (!Number.isInteger(databases) || databases < 1 || databases > MAX_DATABASES)
      throw new RangeError(
        `databases must be a whole number from 1 to ${MAX_DATABASES}, not ${String(databases)}.`,
      );
    this.#native = new bindings.Lab(
      whole('seed', seed),
      whole('now', now, END_OF_TIME),
      runningClock,
      databases,
    );
    this.#slot = new CallSlot(bindings, this.#native.slotAddress());
    try {
      if (as !== undefined) this.answerAs(as);
      if (deny !== undefined) this.#deny(deny);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** For a lab that holds no keys yet. */
  answerAs(server: ServerName): void {
    if (isServerName(server) && this.#given(server).answerAs()) return;
    throw new RangeError(`as must be one of ${SERVER_NAMES.join(', ')}, not ${JSON.stringify(server)}.`);
  }

  now(): number {
    return this.#open().now();
  }

  /** Moves the clock, firing expiry and timeouts in order. */
  advance(milliseconds: number, onPause?: OnPause): void {
    for (let left = whole('A duration in milliseconds', milliseconds); ;) {
      const start = this.now();
      if (!this.#open().advance(left, onPause !== undefined))
        throw new RangeError('The clock cannot go past the year 9999.');
      left -= this.now() - start;
      if (!onPause || left <= 0) return;
      this.#pause(onPause);
      if (!this.#native) return;
    }
  }

  /** Frees what would have expired in that time. The clock moves only if the wait is for no keys in particular. */
  assumeWait({ durationMs, db, keys }: UnrecordedWait): void {
    if (keys.length === 0) this.#open().advance(durationMs, false);
    for (const key of keys) this.#given(key).letTimePass(db, durationMs);
  }

  /** Milliseconds in a duration such as '1h30m'; null if it is not one. */
  parseDuration(text: string): number | null {
    const milliseconds = this.#given(text).parseDuration();
    return milliseconds < 0 ? null : milliseconds;
  }

  start(script: string | Uint8Array, options: RunOptions = {}): ScriptRun {
    const { client = 'main', escape = false, maxLines = 0, grammar = 2 } = options;
    const { interactive = false, pictured = false, judged = false, terse = false } = options;
    const id = this.#given(script).start({
      client,
      escape,
      maxLines,
      grammar,
      interactive,
      pictured,
      judged,
      terse,
    });
    return {
      resume: ({ statements = Infinity, commands = Infinity } = {}, onPause) => {
        for (;;) {
          const length = this.#open().resume(id, statements, commands, onPause !== undefined);
          if (length > 0 || !onPause) return this.#progress(length);
          this.#pause(onPause);
        }
      },
      cancel: () => this.#progress(this.#open().cancel(id)),
    };
  }

  query<Name extends QueryName>(name: Name, ...[query]: QueryArguments<Name>): QueryAnswer<Name> {
    const { db } = (query ?? {}) as { db?: number };
    if (db !== undefined && db !== 0) whole('db', db, this.status().databases - 1);
    const length = this.#given(encodeCommand(queryWords(name, query))).query();
    if (length === 0) throw new TypeError(`The engine has no query "${name}".`);
    if (name === 'lint')
      return this.#report<ReportedDiagnostic[]>(length).map(toDiagnostic) as QueryAnswer<Name>;
    return this.#report(length);
  }

  // Short forms of the commonest queries.

  status(): LabStatus {
    return this.query('status');
  }

  commands(): CommandDoc[] {
    return this.query('commands');
  }

  lint(script: string): Diagnostic[] {
    return this.query('lint', { script });
  }

  keys(query?: KeyQuery): KeyPage {
    return this.query('keys', query);
  }

  inspect(key: string | Uint8Array, { node, db, offset, limit }: InspectOptions = {}): Inspection {
    return this.query('inspect', { key, node, db, offset, limit });
  }

  /** A command or a directive that the lab starts with, now and after each reset. Throws a RangeError if it is refused. */
  setUp(words: readonly string[]): void {
    const length = this.#given(encodeCommand(words)).setUp();
    if (words[0]?.startsWith(':')) this.#throwRefusal(length);
    else if (length > 0)
      throw new RangeError(
        decodeText(this.#output(length))
          .replace(/^-(ERR )?/, '')
          .trim(),
      );
  }

  /** Does a directive, given as its words or as one line, outside any script. Throws as `setUp` does. */
  direct(words: readonly string[]): void {
    this.#throwRefusal(this.#given(encodeCommand(words)).direct());
  }

  /**
   * Sends a command as that script client, which must have been answered since its last. Gives what all driven clients
   * have been told since the last time.
   */
  drive(client: string, words: readonly string[]): DrivenEvent[] {
    return readDrivenEvents(this.#output(this.#given(encodeCommand([client, ...words])).drive()));
  }

  takeDriven(): DrivenEvent[] {
    return readDrivenEvents(this.#output(this.#open().takeDriven()));
  }

  /** How many places for nodes there are. */
  nodeCount(): number {
    return this.#open().nodeCount();
  }

  /** Tells the nodes at which port the one at that place is reached. */
  setPort(place: number, port: number): void {
    this.#open().setPort(place, port);
  }

  /** Gives the lab, which has done nothing yet, to a process. */
  attach(process: EngineProcess): void {
    this.#open().attach(process);
    this.#hasDumpFile = process.hasDumpFile;
  }

  get hasDumpFile(): boolean {
    return this.#hasDumpFile;
  }

  /** Sets the clock of a lab that has done nothing yet. */
  startAt(moment: number): void {
    this.#open().startAt(whole('now', moment, END_OF_TIME));
  }

  rdbHeader(file: Uint8Array): RdbHeader {
    if (!isBytes(file))
      throw new TypeError('An RDB file is given as its bytes, as a Uint8Array or a Buffer.');
    return this.query('rdbHeader', { file: file.subarray(0, RDB_HEADER_BYTES) });
  }

  /** Where the clock of a lab that opens this RDB file should start, if the file says. */
  savedAt(file: Uint8Array): number | null {
    return this.rdbHeader(file).opensAt;
  }

  /**
   * Given the real time, a server that loads the file then finds the times to live that the lab shows. But
   * deadlines that came from a file go back as they came. No key may be beyond `format`: see the query `keyBeyond`.
   */
  saveRdb(realTime?: number, format?: ServerName): Uint8Array<ArrayBuffer> {
    const length = this.#given(format ?? '').saveRdb(realTime ?? -1);
    if (length === 0) throw new RangeError('There is no memory for this RDB file.');
    return this.#output(length).slice();
  }

  /** Replaces all keys and libraries by the file's, or throws an RdbError and changes nothing. */
  loadRdb(file: Uint8Array): RdbSummary {
    const mostMib = this.rdbHeader(file).isOwnFormat ? MAX_OWN_RDB_MIB : MAX_RDB_MIB;
    if (file.length > mostMib * 2 ** 20) {
      const detail = `the file passes kvlab's limit of ${mostMib} MB`;
      throw new RdbError({ reason: 'too-large', offset: mostMib * 2 ** 20, detail, key: null });
    }
    const result = this.#report<RdbSummary | RdbFault>(this.#given(file).loadRdb());
    if ('reason' in result) throw new RdbError(result);
    return result;
  }

  /** What was loaded is the server's own data: from here on its deadlines are saved as a fresh lab's are. */
  adoptLoadedData(): void {
    this.#open().adoptLoadedData();
  }

  /** Opens a connection that speaks RESP. */
  connect({ style = 'plain', place = 0, address = '', localAddress = '' }: ConnectOptions = {}): number {
    const connection = this.#open().connect(CONNECTION_STYLES.indexOf(style), place, address, localAddress);
    if (connection === 0 && place >= this.nodeCount()) throw new Error('The lab no longer has that node.');
    if (connection === 0) throw new RangeError('A lab takes at most 10,000 clients.');
    return connection;
  }

  disconnect(connection: number): void {
    this.#native?.disconnect(connection);
  }

  /** Whether the connection still takes commands. */
  isOpen(connection: number): boolean {
    return this.#open().isOpen(connection);
  }

  /** Its output cannot be passed on. Until the next exchange, the limits on unread output apply. */
  markBehind(connection: number): void {
    this.#open().markBehind(connection);
  }

  /** A connection for which an exchange would do something, each once; 0 if there is none. */
  takeReady(): number {
    return this.#open().takeReady();
  }

  /** Milliseconds until the clock alone could make a connection ready or reach a save point, if it ever could. */
  timeToAlarm(): number | null {
    const moment = this.#open().nextAlarm();
    return moment < 0 ? null : Math.max(0, moment - this.now());
  }

  reportSteps(wanted: boolean): void {
    this.#open().reportSteps(wanted);
  }

  /** Those of the connections' requests since the last time. */
  takeSteps(): ClientStep[] {
    const reports = this.#report<{ step: ReportedStep; innerCommands: string[] }[]>(this.#open().takeSteps());
    return reports.map(({ step, innerCommands }) => ({ ...toStep(step), innerCommands }));
  }

  /** The lab's whole state, provided that it has its instance of the module to itself. */
  copyMemory(): Uint8Array {
    this.#open();
    return this.bindings.HEAPU8.slice(0, this.bindings.heapEnd());
  }

  /** Goes back to what `copyMemory` gave, with the connections as they are now. */
  replaceMemory(image: Uint8Array): void {
    const native = this.#open();
    if (!this.bindings.growMemory(image.length))
      throw new RangeError('There is no memory for this snapshot.');
    const connections = this.#output(native.packConnections()).slice();
    this.bindings.HEAPU8.set(image);
    this.#given(connections).unpackConnections();
  }

  /**
   * Gives a connection any number of RESP bytes, and takes what it has been answered so far; null once the lab
   * has closed it. The result is a view of the module's memory, valid until the next call.
   */
  exchange(connection: number, request: Uint8Array): Uint8Array | null {
    const length = this.#given(request).exchange(connection);
    return length < 0 ? null : this.#output(length);
  }

  /**
   * Runs one command as the client 'main', moving the clock to its timeout if it blocks. The result is
   * valid until the next call; null if the command would wait for ever.
   */
  call(args: readonly Argument[], onPause?: OnPause): ReplyReader | null {
    this.#open();
    let length = this.#slot.call(args) ?? this.#given(encodeCommand(args)).call();
    while (length === BLOCKED) {
      if (onPause) this.#pause(onPause);
      length = this.#open().awaitReply(onPause !== undefined);
    }
    if (length < 0) return null;
    const start = this.#slot.replyAddress;
    return new ReplyReader(this.bindings.HEAPU8, start, start + length);
  }

  close(): void {
    this.#native?.delete();
    this.#native = null;
  }

  #deny(names: readonly string[]): void {
    if (!Array.isArray(names) || names.some((name) => typeof name !== 'string'))
      throw new TypeError("deny is an array of commands' names, such as ['KEYS', 'CONFIG SET'].");
    const length = names.length === 0 ? -1 : this.#given(encodeCommand(names)).deny();
    if (length >= 0)
      throw new RangeError(
        `There is no command ${JSON.stringify(decodeText(this.#output(length)))} to deny.`,
      );
  }

  #throwRefusal(length: number): void {
    if (length === 0) return;
    const { text } = toDiagnostic(this.#report(length));
    throw new RangeError(`${text.charAt(0).toUpperCase()}${text.slice(1)}.`);
  }

  #pause(onPause: OnPause): void {
    this.#open().setMainAside();
    try {
      onPause();
    } finally {
      this.#native?.bringMainBack();
    }
  }

  #open(): NativeLab {
    if (!this.#native) throw new Error('This lab is closed.');
    return this.#native;
  }

  /** Puts the input of the next native call in place. */
  #given(input: string | Uint8Array): NativeLab {
    const native = this.#open();
    const bytes = toBytes(input);
    const address = native.reserveInput(bytes.length);
    // The heap is read after the call: growth replaces its view.
    this.bindings.HEAPU8.set(bytes, address);
    return native;
  }

  #output(length: number): Uint8Array {
    const address = this.#open().outputAddress();
    return this.bindings.HEAPU8.subarray(address, address + length);
  }

  #progress(length: number): RunProgress {
    const progress = this.#report<Omit<RunProgress, 'steps'> & { steps: ReportedStep[] }>(length);
    return { ...progress, steps: progress.steps.map(toStep) };
  }

  #report<T>(length: number): T {
    return parse(this.#output(length));
  }
}
