import type { CommandDoc, KeyPage, KeyQuery } from '../core/engine-types.js';
import type { Engine } from '../core/engine.js';
import type { GrowthSample, PrefixReport } from '../core/memory-types.js';
import type { Picture, PictureQuery } from '../core/picture-types.js';
import type { Diagnostic, Inspection, InspectOptions } from '../core/types.js';
import { Job } from './job.js';
import { Outbox } from './outbox.js';
import { hasEnded, type LabUpdate } from './protocol.js';
import { RunningClock } from './running-clock.js';
import type { RunRequest } from './session.js';

const SLICE_MS = 30;
const MAX_REPLY_LINES = 200;

/**
 * The worker's side of a Session: shares one engine between scripts, the running clock and the page's questions.
 * The page pulls updates, so it is never sent more than it can take.
 */
export class LabHost {
  /** In the order of their turns. */
  readonly #jobs = new Map<number, Job>();
  readonly #outbox = new Outbox();
  readonly #clock = new RunningClock(() => this.#tick());
  readonly #engine: Engine;
  #changed = false;
  #deliver: ((update: LabUpdate) => void) | null = null;
  #sliceScheduled = false;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  greet(): { commands: CommandDoc[]; update: LabUpdate } {
    return { commands: this.#engine.commands(), update: this.#takeUpdate() };
  }

  /** Settles once there is news. */
  nextUpdate(): Promise<LabUpdate> {
    if (this.#changed) return Promise.resolve(this.#takeUpdate());
    return new Promise((resolve) => (this.#deliver = resolve));
  }

  start(id: number, { script, client, interactive, stepping = false }: RunRequest): void {
    this.#tick();
    const run = this.#engine.start(script, {
      client,
      interactive,
      maxLines: MAX_REPLY_LINES,
      pictured: true,
    });
    this.#jobs.set(id, new Job(id, run, stepping));
    this.#schedule();
  }

  /** Lets a stepping run finish that many more statements. */
  allow(id: number, statements: number): void {
    this.#tick();
    this.#jobs.get(id)?.allow(statements);
    this.#schedule();
  }

  cancel(id: number): void {
    this.#cancel(id);
    this.#wakeWaiting();
    this.#publish();
  }

  reset(): LabUpdate {
    for (const id of this.#jobs.keys()) this.#cancel(id);
    this.#engine.start(':reset').resume();
    this.#clock.take();
    return this.#takeUpdate();
  }

  /** Null if the clock cannot go there. */
  advance(milliseconds: number): LabUpdate | null {
    return this.#moveClock(milliseconds) ? this.#takeUpdate() : null;
  }

  setSpeed(speed: number): void {
    this.#clock.setSpeed(speed);
  }

  lint(script: string): Diagnostic[] {
    return this.#engine.lint(script);
  }

  keys(query: KeyQuery): KeyPage {
    return this.#engine.keys(query);
  }

  inspect(key: string, options?: InspectOptions): Inspection {
    return this.#engine.inspect(key, options);
  }

  prefixes(prefix: string, db: number): PrefixReport {
    return this.#engine.prefixes(prefix, db);
  }

  growth(key: string, db: number): GrowthSample[] {
    return this.#engine.growth(key, db);
  }

  picture(query: PictureQuery): Picture {
    return this.#engine.picture(query);
  }

  #executing(): Job[] {
    return [...this.#jobs.values()].filter((job) => job.executing);
  }

  /** Real time that passes while a script executes is dropped: its replies must not depend on the device's speed. */
  #tick(): void {
    const due = this.#clock.take();
    if (due > 0 && this.#executing().length === 0 && this.#moveClock(due)) this.#publish();
  }

  #moveClock(milliseconds: number): boolean {
    try {
      this.#engine.advance(milliseconds);
    } catch (error) {
      if (error instanceof RangeError) return false;
      throw error;
    }
    this.#wakeWaiting();
    return true;
  }

  #schedule(): void {
    if (this.#sliceScheduled || this.#executing().length === 0) return;
    this.#sliceScheduled = true;
    setTimeout(() => this.#runSlice());
  }

  #runSlice(): void {
    this.#sliceScheduled = false;
    const [job] = this.#executing();
    if (!job || this.#outbox.full) return;

    this.#jobs.delete(job.id);
    this.#jobs.set(job.id, job);
    const end = performance.now() + SLICE_MS;
    do {
      this.#resume(job);
      this.#wakeWaiting();
    } while (job.executing && !this.#outbox.full && performance.now() < end);
    this.#clock.take();
    this.#publish();
  }

  /** Whether the job moved on. */
  #resume(job: Job): boolean {
    const outcome = job.resume();
    if (!outcome) return false;
    this.#outbox.add(job.id, outcome.progress, outcome.stepped);
    if (hasEnded(outcome.progress)) this.#jobs.delete(job.id);
    return true;
  }

  #wakeWaiting(): void {
    // A run that wakes may free another in its turn.
    while ([...this.#jobs.values()].some((job) => job.waiting && this.#resume(job)));
  }

  #cancel(id: number): void {
    const job = this.#jobs.get(id);
    if (!job) return;
    this.#jobs.delete(id);
    this.#outbox.add(id, job.cancel());
  }

  #publish(): void {
    this.#changed = true;
    this.#deliver?.(this.#takeUpdate());
    this.#deliver = null;
    this.#schedule();
  }

  #takeUpdate(): LabUpdate {
    this.#changed = false;
    this.#schedule();
    return {
      ...this.#outbox.take(),
      executing: this.#executing().map((job) => job.id),
      status: this.#engine.status(),
    };
  }
}
