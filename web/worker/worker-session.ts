import type {
  ClusterReport,
  CommandDoc,
  KeyPage,
  KeyQuery,
  LabStatus,
  RunProgress,
} from '../core/engine-types.js';
import { emptyJournal, type Journal, type Position } from '../core/journal.js';
import type { GrowthSample, PrefixReport } from '../core/memory-types.js';
import type { Picture, PictureQuery } from '../core/picture-types.js';
import type { RdbFault, RdbSummary } from '../core/rdb.js';
import type { Diagnostic, Inspection, InspectOptions } from '../core/types.js';
import { Connection, type Question } from './connection.js';
import { History } from './history/history.js';
import { endedAs, hasEnded, type LabUpdate, type Rewind, type TripProgress } from './protocol.js';
import { RemoteRun } from './remote-run.js';
import type { Run, RunRequest, Session, SessionEvents } from './session.js';

/** Left to the page for input and drawing between the updates of a long run. */
const BREATH_MS = 16;
/** A worker that dies more often than this is not replaced again. */
const MAX_DEATHS = 3;
const DEATHS_WITHIN_MS = 60_000;

export interface Mishap {
  cause: string;
  /**
   * 'restored': a new worker replays the journal. 'emptied': the replay was the death of it, so the new one starts
   * afresh. 'stopped': there is no worker, and no question will be answered.
   */
  outcome: 'restored' | 'emptied' | 'stopped';
  /** As it was at the time. */
  journal: Journal;
}

interface Events extends SessionEvents {
  /** A trip through the history has set out, or moved on. Its end is a `status`. */
  travel: () => void;
}

/** The page's side of the lab in its worker. If the worker dies, another takes its place and replays the journal. */
export class WorkerSession implements Session {
  status!: LabStatus;
  commands: readonly CommandDoc[] = [];
  speed = 0;
  /** The runs that are using the engine now. */
  executing: RemoteRun[] = [];
  readonly history = new History();
  /** The trip under way. `opening` is the journal that is to replace the history. */
  trip: { travelled: number; opening: Journal | null } | null = null;
  readonly #runs = new Map<number, RemoteRun>();
  readonly #listeners = {
    progress: new Set<Events['progress']>(),
    status: new Set<Events['status']>(),
    rewind: new Set<Events['rewind']>(),
    travel: new Set<Events['travel']>(),
  };
  /** What waits for the trip to end, in order. */
  readonly #afterTrip: (() => void)[] = [];
  #connection: Connection | null = this.#connect();
  #lastRunId = 0;
  #lastTrip = 0;
  #deaths: number[] = [];

  /** It never settles if the engine does not load: `onMishap` is told. */
  static async open(onMishap: (mishap: Mishap) => void): Promise<WorkerSession> {
    const session = new WorkerSession(onMishap);
    const { commands, update } = await session.#ask((host) => host.greet());
    session.commands = commands;
    session.#apply(update);
    void session.#follow();
    return session;
  }

  private constructor(private readonly onMishap: (mishap: Mishap) => void) {}

  run(request: RunRequest): Run {
    const id = ++this.#lastRunId;
    const run = new RemoteRun(id, request, (order) => this.#give(order));
    this.#whenArrived(() => {
      this.#runs.set(id, run);
      void this.#tell((host) => host.start(id, request));
    });
    return run;
  }

  lint(script: string): Promise<Diagnostic[]> {
    return this.#ask((host) => host.lint(script));
  }

  keys(query: KeyQuery): Promise<KeyPage> {
    return this.#ask((host) => host.keys(query));
  }

  inspect(key: string, options?: InspectOptions): Promise<Inspection> {
    return this.#ask((host) => host.inspect(key, options));
  }

  prefixes(prefix: string, db: number): Promise<PrefixReport> {
    return this.#ask((host) => host.prefixes(prefix, db));
  }

  growth(key: string, db: number): Promise<GrowthSample[]> {
    return this.#ask((host) => host.growth(key, db));
  }

  picture(query: PictureQuery): Promise<Picture> {
    return this.#ask((host) => host.picture(query));
  }

  cluster(): Promise<ClusterReport> {
    return this.#ask((host) => host.cluster());
  }

  async saveRdb(): Promise<Uint8Array<ArrayBuffer>> {
    while (this.trip) await this.#arrival();
    return this.#ask((host) => host.saveRdb());
  }

  /** Null if the worker died of it. */
  async loadRdb(name: string, file: Uint8Array): Promise<RdbSummary | RdbFault | null> {
    while (this.trip) await this.#arrival();
    const answer = await this.#tell((host) => host.loadRdb(name, file));
    if (answer) this.#apply(answer.update);
    return answer?.result ?? null;
  }

  async advance(milliseconds: number): Promise<void> {
    while (this.trip) await this.#arrival();
    const update = await this.#tell((host) => host.advance(milliseconds));
    if (update === null) throw new RangeError('The clock cannot go back, or past the year 9999.');
    if (update) this.#apply(update);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    void this.#tell((host) => host.setSpeed(speed));
    this.#announceStatus();
  }

  async reset(): Promise<void> {
    const trip = ++this.#lastTrip;
    const update = await this.#tell((host) => host.reset(trip));
    if (update) this.#apply(update);
    else if (this.#connection) await this.reset();
  }

  /** Shows the lab as it was at that position. The clock stops, since its next tick would replace what follows. */
  seek(position: Position): Promise<void> {
    if (this.trip?.opening) return this.#arrival();
    return this.#setOut(null, (host, trip) => host.seek(trip, position));
  }

  /** Replaces the lab and its history. */
  restore(journal: Journal): Promise<void> {
    return this.#setOut(journal, (host, trip) => host.open(trip, journal));
  }

  on<Name extends keyof Events>(name: Name, listener: Events[Name]): () => void {
    const listeners = this.#listeners[name] as Set<Events[Name]>;
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  #connect(): Connection {
    return new Connection((cause) => this.#replaceWorker(cause));
  }

  /** If the worker dies, the next one is asked. */
  async #ask<T>(question: Question<T>): Promise<T> {
    while (this.#connection) {
      const reply = await this.#connection.ask(question);
      if (reply) return reply.answer;
    }
    return new Promise(() => undefined);
  }

  /** Not repeated: it may be what the worker died of. */
  async #tell<T>(order: Question<T>): Promise<T | undefined> {
    return (await this.#connection?.ask(order))?.answer;
  }

  #give(order: Question<void>): void {
    this.#whenArrived(() => void this.#tell(order));
  }

  #whenArrived(act: () => void): void {
    if (this.trip) this.#afterTrip.push(act);
    else act();
  }

  #arrival(): Promise<void> {
    return new Promise((resolve) => this.#whenArrived(resolve));
  }

  #setOut(
    opening: Journal | null,
    order: (host: Parameters<Question<void>>[0], trip: number) => Promise<void>,
  ): Promise<void> {
    if (this.speed > 0) this.setSpeed(0);
    const trip = ++this.#lastTrip;
    this.trip = { travelled: 0, opening };
    void this.#tell((host) => order(host, trip));
    this.#emit('travel');
    return this.#arrival();
  }

  #replaceWorker(cause: string): void {
    const now = performance.now();
    this.#deaths = [...this.#deaths.filter((at) => now - at < DEATHS_WITHIN_MS), now];
    const opening = this.trip?.opening;
    const journal = opening ?? this.history.journal;
    if (this.commands.length === 0 || this.#deaths.length > MAX_DEATHS) {
      this.#connection = null;
      return this.onMishap({ cause, outcome: 'stopped', journal });
    }
    this.#connection = this.#connect();
    this.onMishap({ cause, outcome: opening ? 'emptied' : 'restored', journal });
    const { speed } = this;
    void this.restore(opening ? emptyJournal() : journal).then(() => speed > 0 && this.setSpeed(speed));
    this.executing = [];
    for (const [id, { progress }] of this.#runs) this.#report(id, endedAs(progress.client));
  }

  async #follow(): Promise<never> {
    for (;;) {
      const news = await this.#ask<LabUpdate | TripProgress>((host) => host.nextUpdate());
      if ('status' in news) {
        this.#apply(news);
        if (news.executing.length > 0) await new Promise((resolve) => setTimeout(resolve, BREATH_MS));
      } else if (this.trip) {
        this.trip.travelled = news.travelled;
        this.#emit('travel');
      }
    }
  }

  #apply({ reports, stepped, executing, status, history, trip }: LabUpdate): void {
    this.status = status;
    this.history.apply(history);
    if (trip === this.#lastTrip) this.trip = null;
    this.executing = executing.flatMap((id) => this.#runs.get(id) ?? []);
    for (const report of reports) {
      if ('recalled' in report) this.#rewind(report);
      else this.#report(report.run, report.progress);
    }
    for (const id of stepped) this.#runs.get(id)?.endStep();
    this.#announceStatus();
    while (!this.trip && this.#afterTrip.length > 0) this.#afterTrip.shift()?.();
  }

  #rewind({ recalled }: Rewind): void {
    for (const { id, request } of recalled)
      this.#runs.set(id, new RemoteRun(id, request, (order) => this.#give(order), true));
    this.#emit('rewind');
  }

  #report(id: number, progress: RunProgress): void {
    const run = this.#runs.get(id);
    if (!run) return;
    if (hasEnded(progress)) this.#runs.delete(id);
    run.report(progress);
    this.#emit('progress', run, progress);
  }

  #announceStatus(): void {
    this.#emit('status', this.status);
  }

  /** A fault in one view must not cut the others off from the lab. */
  #emit<Name extends keyof Events>(name: Name, ...details: Parameters<Events[Name]>): void {
    for (const listener of this.#listeners[name] as Set<(...details: unknown[]) => void>) {
      try {
        listener(...details);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
