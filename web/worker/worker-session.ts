import type { CommandDoc, KeyPage, KeyQuery, LabStatus, RunProgress } from '../core/engine-types.js';
import type { GrowthSample, PrefixReport } from '../core/memory-types.js';
import type { Picture, PictureQuery } from '../core/picture-types.js';
import type { Diagnostic, Inspection, InspectOptions } from '../core/types.js';
import { Connection } from './connection.js';
import { hasEnded, type LabUpdate } from './protocol.js';
import { RemoteRun } from './remote-run.js';
import type { Run, RunRequest, Session, SessionEvents } from './session.js';

/** Left to the page for input and drawing between the updates of a long run. */
const BREATH_MS = 16;

/** The page's side of the lab in its worker. */
export class WorkerSession implements Session {
  status!: LabStatus;
  speed = 0;
  /** The runs that are using the engine now. */
  executing: RemoteRun[] = [];
  readonly #runs = new Map<number, RemoteRun>();
  readonly #listeners = {
    progress: new Set<SessionEvents['progress']>(),
    status: new Set<SessionEvents['status']>(),
    rewind: new Set<SessionEvents['rewind']>(),
  };
  #lastRunId = 0;

  /** `onFailure` is called at most once: if the engine does not load, or when it dies. */
  static async open(onFailure: (cause: string) => void): Promise<WorkerSession> {
    const connection = new Connection(onFailure);
    const { commands, update } = await connection.ask((host) => host.greet());
    const session = new WorkerSession(connection, commands);
    void session.#follow(update);
    return session;
  }

  private constructor(
    private readonly connection: Connection,
    readonly commands: readonly CommandDoc[],
  ) {}

  run(request: RunRequest): Run {
    const id = ++this.#lastRunId;
    const run = new RemoteRun(id, request, this.connection);
    this.#runs.set(id, run);
    return run;
  }

  lint(script: string): Promise<Diagnostic[]> {
    return this.connection.ask((host) => host.lint(script));
  }

  keys(query: KeyQuery): Promise<KeyPage> {
    return this.connection.ask((host) => host.keys(query));
  }

  inspect(key: string, options?: InspectOptions): Promise<Inspection> {
    return this.connection.ask((host) => host.inspect(key, options));
  }

  prefixes(prefix: string, db: number): Promise<PrefixReport> {
    return this.connection.ask((host) => host.prefixes(prefix, db));
  }

  growth(key: string, db: number): Promise<GrowthSample[]> {
    return this.connection.ask((host) => host.growth(key, db));
  }

  picture(query: PictureQuery): Promise<Picture> {
    return this.connection.ask((host) => host.picture(query));
  }

  async advance(milliseconds: number): Promise<void> {
    const update = await this.connection.ask((host) => host.advance(milliseconds));
    if (!update) throw new RangeError('The clock cannot go back, or past the year 9999.');
    this.#apply(update);
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    void this.connection.ask((host) => host.setSpeed(speed));
    this.#announceStatus();
  }

  async reset(): Promise<void> {
    this.#apply(await this.connection.ask((host) => host.reset()));
  }

  on<Name extends keyof SessionEvents>(name: Name, listener: SessionEvents[Name]): () => void {
    const listeners = this.#listeners[name] as Set<SessionEvents[Name]>;
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  async #follow(first: LabUpdate): Promise<never> {
    for (let update = first; ; update = await this.connection.ask((host) => host.nextUpdate())) {
      this.#apply(update);
      if (update.executing.length > 0) await new Promise((resolve) => setTimeout(resolve, BREATH_MS));
    }
  }

  #apply({ reports, stepped, executing, status }: LabUpdate): void {
    this.status = status;
    this.executing = executing.flatMap((id) => this.#runs.get(id) ?? []);
    for (const { run, progress } of reports) this.#report(run, progress);
    for (const id of stepped) this.#runs.get(id)?.endStep();
    this.#announceStatus();
  }

  #report(id: number, progress: RunProgress): void {
    const run = this.#runs.get(id);
    if (!run) return;
    if (hasEnded(progress)) this.#runs.delete(id);
    run.report(progress);
    for (const listener of this.#listeners.progress) isolated(() => listener(run, progress));
  }

  #announceStatus(): void {
    for (const listener of this.#listeners.status) isolated(() => listener(this.status));
  }
}

/** A fault in one view must not cut the others off from the lab. */
function isolated(notify: () => void): void {
  try {
    notify();
  } catch (error) {
    reportError(error);
  }
}
