import type { Journal } from '../../core/journal.js';
import { UnreadableWork, type SharedWork } from '../../core/work.js';
import type { WorkerSession } from '../../worker/worker-session.js';
import type { Editor } from '../editor/editor.js';
import type { Banners } from '../frame/banners.js';
import { FREE_PLAY, LESSON_PARAMETER } from '../lessons/course.js';
import { isFileDraft } from '../lessons/lesson-file.js';
import { Autosave } from './autosave.js';
import { download } from './download.js';
import * as store from './store.js';
import { fragmentOf, isVisit, originalKey, readOriginal, showFragment } from './visits.js';
import { words } from './words.js';
import { readWorkFile } from './work-file.js';

/** The editor's draft during a visit. */
const SHARED_DRAFT = 'shared';

const isIdle = ({ moments }: Journal): boolean => moments.flat().every(([kind]) => kind === 'flow');

/** Unless they name a lesson. */
export function showLinksInFreePlay(): void {
  const address = new URL(location.href);
  if (address.searchParams.has(LESSON_PARAMETER) || !isVisit(address.hash)) return;
  address.searchParams.set(LESSON_PARAMETER, FREE_PLAY);
  history.replaceState(history.state, '', address);
}

async function returnToOwnWork(): Promise<void> {
  const lesson = await store.lastLesson().catch(() => null);
  const address = new URL(location.href);
  address.hash = '';
  if (lesson !== null) address.searchParams.set(LESSON_PARAMETER, lesson);
  location.assign(address);
}

/**
 * Keeps the user's work between visits. Each lesson has a record of its own, and so has each link or file that was
 * opened and then changed: nothing that opens can overwrite anything else.
 */
export class Keeper {
  /** Settles once the work that was last asked for is shown. */
  ready: Promise<void> = Promise.resolve();
  /** The record of the work that is shown. */
  #key: string | null = null;
  /** Of the link or file that was last asked for, until a lesson is chosen. */
  #fragment: string | null = null;
  #autosave: Autosave | null = null;
  /** Changes when the work that is being opened is no longer wanted. */
  #turn = 0;
  #refused = false;
  #fatal = false;

  constructor(
    private readonly session: WorkerSession,
    private readonly editor: Editor,
    private readonly banners: Banners,
  ) {
    editor.addEventListener('draft-leave', (event) =>
      this.#followEditor((event as CustomEvent<string>).detail),
    );
    addEventListener('hashchange', () => {
      if (location.hash === this.#fragment) return;
      if (isVisit(location.hash)) this.ready = this.#followLink(location.hash);
      else if (this.#key?.startsWith('changed:')) location.reload();
    });
  }

  async openFile(file: File): Promise<void> {
    const work = await readWorkFile(file).catch((error: UnreadableWork) => error);
    if (work instanceof UnreadableWork) {
      this.banners.show('file', () => ({ tone: 'warn', text: words().file[work.reason](file.name) }));
      return;
    }
    const fragment = fragmentOf(file);
    await store.writeWork(originalKey(fragment), work).catch((refusal: Error) => this.#written(refusal));
    showFragment(fragment);
    await (this.ready = this.#visit(fragment, work));
  }

  /** The engine cannot replay this history, so the empty lab that stands in for it must not be saved over it. */
  holdBack(): void {
    this.#autosave?.abandon();
    this.#fatal = true;
    if (this.#key) this.#offerToSetAside(this.#key, 'fatal');
  }

  #followEditor(draft: string): void {
    if (draft === SHARED_DRAFT || this.#key === `work:${draft}`) return;
    if (location.hash === this.#fragment) showFragment('');
    this.#fragment = null;
    this.banners.hide('visit');
    this.ready = isVisit(location.hash) ? this.#followLink(location.hash, draft) : this.#openOwn(draft);
  }

  async #openOwn(draft: string): Promise<void> {
    // An address cannot lead back to a file.
    if (!isFileDraft(draft)) store.noteLesson(draft).catch((refusal: Error) => this.#written(refusal));
    await this.#open(`work:${draft}`);
  }

  /** A link that cannot be read stays in the address, and the user's own work is shown. */
  async #followLink(fragment: string, ownDraft?: string): Promise<void> {
    const turn = ownDraft === undefined ? this.#turn : this.#leave();
    this.#fragment = fragment;
    const work = await readOriginal(fragment);
    if (turn !== this.#turn) return;
    if (work && !(work instanceof UnreadableWork)) return this.#visit(fragment, work);
    const reason = work?.reason ?? 'missing';
    this.banners.show('visit', () => ({ tone: 'warn', text: words().link[reason] }));
    if (ownDraft !== undefined) await this.#openOwn(ownDraft);
  }

  async #visit(fragment: string, original: SharedWork): Promise<void> {
    this.#fragment = fragment;
    const key = `changed:${fragment}`;
    const discard = async (): Promise<void> => {
      this.#autosave?.abandon();
      await store.forget(key).catch((refusal: Error) => this.#written(refusal));
      await (this.ready = this.#visit(fragment, original));
    };
    this.banners.show('visit', () => ({
      tone: 'info',
      text: words().visiting,
      actions: [
        { label: words().asSent, perform: discard },
        { label: words().back, perform: returnToOwnWork },
      ],
      stays: true,
    }));
    const opening = this.#open(key, original);
    this.editor.switchTo(SHARED_DRAFT, '');
    await opening;
  }

  /** While the editor and the lab still hold the work that is being left. Returns the new turn. */
  #leave(): number {
    this.#autosave?.close();
    this.#autosave = this.#key = null;
    this.#fatal = false;
    if (!this.#refused) this.banners.hide('storage');
    return ++this.#turn;
  }

  async #open(key: string, original?: SharedWork): Promise<void> {
    const { session, editor } = this;
    const turn = this.#leave();
    this.#key = key;

    const found = await this.#read(key);
    if (turn !== this.#turn) return;
    const stored = found instanceof UnreadableWork ? null : found;
    const work = stored ?? original;
    if (work && (original || stored?.edited)) editor.restore(work.script);
    const { script } = editor;
    const replays = work && (original || !isIdle(work));
    if (replays) {
      await session.restore(work);
      if (turn === this.#turn && stored && session.history.ahead === 0) session.setSpeed(stored.speed);
    } else {
      // The worker answers in order, so the lesson's own reset is over when this is answered.
      await session.lint('');
    }
    if (turn !== this.#turn || this.#fatal) return;
    if (found instanceof UnreadableWork)
      this.#offerToSetAside(key, found.reason === 'newer' ? 'newer' : 'damaged');
    else {
      const autosave = this.#startSaving(key, stored?.stamp ?? null);
      // A long replay leaves time to edit, or to press Reset.
      const cutShort = replays && session.history.notes.length < work.moments.length;
      if (cutShort || editor.script !== script) autosave.touch();
    }
  }

  async #read(key: string): Promise<store.StoredWork | UnreadableWork | null> {
    try {
      const record = await store.readRecord(key);
      return record === undefined ? null : store.storedWorkIn(record);
    } catch (error) {
      if (error instanceof UnreadableWork) return error;
      this.#written(error as Error);
      return null;
    }
  }

  #startSaving(key: string, stamp: number | null): Autosave {
    this.#autosave = new Autosave(key, stamp, this.session, this.editor, (refusal) => this.#written(refusal));
    return this.#autosave;
  }

  /** A refusal is told once, until a write succeeds again. */
  #written(refusal: Error | null): void {
    if (this.#refused === (refusal !== null)) return;
    this.#refused = refusal !== null;
    if (!refusal) this.banners.hide('storage');
    else this.banners.show('storage', () => ({ tone: 'warn', text: words().refused, cause: refusal.name }));
  }

  #offerToSetAside(key: string, reason: 'damaged' | 'newer' | 'fatal'): void {
    const fetchRecord = async (): Promise<void> =>
      download(JSON.stringify(await store.readRecord(key)), 'stored.kvlab');
    const setAside = async (): Promise<void> => {
      await store.setAside(key);
      if (key !== this.#key) return;
      this.banners.hide('storage');
      this.#startSaving(key, null).touch();
    };
    const orReport = (act: () => Promise<void>) => () =>
      act().catch((refusal: Error) => this.#written(refusal));
    this.banners.show('storage', () => ({
      tone: 'warn',
      text: `${words().stored[reason]} ${words().notSaving}`,
      actions: [
        { label: words().downloadStored, perform: orReport(fetchRecord) },
        { label: words().setAside, perform: orReport(setAside) },
      ],
      stays: true,
    }));
  }
}
