import type { WorkerSession } from '../../worker/worker-session.js';
import type { Editor } from '../editor/editor.js';
import { Refresher } from '../keys/refresher.js';
import { writeWork, writeWorkOver, type StoredWork } from './store.js';

/** How often the running clock alone causes a write. */
const CLOCK_SAVE_MS = 5000;

/** Writes the editor's text and the lab's history under one key, as they change. */
export class Autosave {
  readonly #writer = new Refresher(() => this.#write());
  readonly #listeners = new AbortController();
  readonly #unsubscribe: () => void;
  /** What the user has done and is not written yet. */
  #dirty = false;
  #revision: number;
  #speed: number;
  #saved: { now: number; at: number };

  constructor(
    private readonly key: string,
    /** Of the record that this tab read or wrote last, if there is one. */
    private stamp: number | null,
    private readonly session: WorkerSession,
    private readonly editor: Editor,
    /** After each write, with what the browser said if it refused. */
    private readonly onWritten: (refusal: Error | null) => void,
  ) {
    this.#revision = session.history.revision;
    this.#speed = session.speed;
    this.#saved = { now: session.status.now, at: performance.now() };
    const { signal } = this.#listeners;
    editor.addEventListener('script-edit', () => this.touch(), { signal });
    document.addEventListener('visibilitychange', () => void this.#write(), { signal });
    // A lesson that opens sets the clock's speed first, and that is not this work's.
    this.#unsubscribe = session.on('status', () => queueMicrotask(() => this.#look()));
  }

  touch(): void {
    this.#dirty = true;
    this.#writer.soon();
  }

  /** Writes what is left, and stops. */
  close(): void {
    void this.#write();
    this.abandon();
  }

  abandon(): void {
    this.#listeners.abort();
    this.#unsubscribe();
  }

  #look(): void {
    if (this.#listeners.signal.aborted) return;
    const { history, speed } = this.session;
    const changed = history.revision !== this.#revision || speed !== this.#speed;
    this.#revision = history.revision;
    this.#speed = speed;
    if (changed) this.touch();
    else if (performance.now() - this.#saved.at > CLOCK_SAVE_MS) this.#writer.soon();
  }

  /** Mere time never overwrites what another tab has done. */
  async #write(): Promise<void> {
    const { key, stamp, session, editor } = this;
    const clockMoved = stamp !== null && session.status.now !== this.#saved.now;
    if (this.#listeners.signal.aborted || !(this.#dirty || clockMoved)) return;
    const work: StoredWork = {
      script: editor.script,
      edited: editor.edited,
      ...session.history.journal,
      speed: this.#speed,
      stamp: Math.random(),
    };
    const dirty = this.#dirty;
    const writing = dirty || stamp === null ? writeWork(key, work) : writeWorkOver(key, stamp, work);
    this.#dirty = false;
    this.stamp = work.stamp;
    this.#saved = { now: session.status.now, at: performance.now() };
    await writing.then(
      () => this.onWritten(null),
      (refusal: Error) => {
        // The record is still the old one, so the next write must make up for this.
        this.#dirty ||= dirty;
        if (this.stamp === work.stamp) this.stamp = stamp;
        this.onWritten(refusal);
      },
    );
  }
}
