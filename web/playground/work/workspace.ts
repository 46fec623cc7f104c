import { emptyJournal, isIdle, startsIn, type Position, type RunStart } from '../../core/journal.js';
import { UnreadableWork } from '../../core/work.js';
import type { WorkerSession } from '../../worker/worker-session.js';
import type { Editor } from '../editor/editor.js';
import type { Banner, Banners } from '../frame/banners.js';
import { outlineOf } from '../lessons/catalog.js';
import { ENTRIES, FREE_PLAY } from '../lessons/course.js';
import { parseLesson, type LessonFile } from '../lessons/lesson-file.js';
import type { Progress } from '../../ui/exercise/progress.js';
import { Autosave } from './autosave.js';
import { isAtFreshStart, withoutIdleEnd } from './changes.js';
import { checksum } from './checksum.js';
import { DEMO, DEMO_SCRIPT } from './demo.js';
import { download } from '../../ui/download.js';
import { exportBlob, exportName, importVersions, readExport } from './export-file.js';
import { Library } from './library.js';
import { Notices } from './notices.js';
import { dumpsIn } from './offer.js';
import { openingOf, ORIGINAL, type VersionRequest } from './opening.js';
import { askForPersistence } from './persistence.js';
import {
  DUMP_PREFIX,
  FILE_PREFIX,
  isDump,
  isVisit,
  keyOf,
  placeNamed,
  placeOfAddress,
  pushAddress,
  type Place,
} from './place.js';
import { readDump } from './rdb-file.js';
import { keepView, lastCrossings, unreportedOn, type Crossing } from './tab-state.js';
import { isBlank, newVersion, pack, type Head, type OwnWork, type Version } from './version.js';
import { readWorkFile } from './work-file.js';

/** The editor's draft during a visit. */
const SHARED_DRAFT = 'shared';

const stockScriptOf = ({ lesson, file, demo }: Place): string | undefined =>
  demo ? DEMO_SCRIPT : (file?.lesson ?? outlineOf(lesson))?.script;

const isAmong = (head: Head, crossings: Crossing[]): boolean =>
  crossings.some(({ id, fingerprint }) => id === head.id && fingerprint === head.fingerprint);

/**
 * Shows a place's work in the editor and the lab, and moves between places and between versions. Emits `place` when the
 * place has changed, and `change` when anything else of it has.
 */
export class Workspace extends EventTarget {
  /** Settles once the work that was last asked for is shown. */
  ready: Promise<void>;
  /** The id of the course's lesson that this tab showed last. */
  lastLesson: string | undefined;
  readonly library = new Library((refusal) => this.#notices.storage(refusal, () => this.exportAll()));
  readonly #notices: Notices;
  #autosave: Autosave | null = null;
  /** Changes when the work that is being opened is no longer wanted. */
  #turn = 0;
  /** Where a visit goes back to. */
  #ownPlace: Place | null = null;
  /** Tells what the dump that was just opened holds, for as long as the history has it. */
  #loaded: (() => Banner) | undefined;
  /** The newest first. Until work follows, they are this tab's alone. */
  #crossings: Crossing[] = [];

  constructor(
    private readonly session: WorkerSession,
    private readonly editor: Editor,
    private readonly banners: Banners,
    readonly progress: Progress,
    public place: Place,
  ) {
    super();
    this.#notices = new Notices(banners);
    this.ready = this.#enter(place);
    addEventListener('popstate', () => void (this.ready = this.#followAddress()));
    addEventListener('pagehide', () => {
      this.#rescue();
      // A lesson's run may need the fresh lab that was asked for with it.
      this.#keepView(session.unreported.filter(({ origin, stepping }) => origin !== 'lesson' && !stepping));
    });
    // A phone may end a hidden page with no other warning.
    document.addEventListener('visibilitychange', () => document.hidden && this.#rescue());
    addEventListener('focus', () => void this.#tellOfRivals());
  }

  /** What the page shows, saved or not. */
  get work(): OwnWork {
    const { lesson, file } = this.place;
    const article = file && { article: { name: file.name, text: file.text } };
    const journal = this.session.seeking?.opening ?? this.session.history.journal;
    const { seed, startedAt, moments, position } = journal;
    const { scriptFiles } = this.#autosave?.version ?? {};
    return {
      script: this.editor.script,
      seed,
      startedAt,
      moments,
      position,
      lesson,
      scriptFiles,
      ...article,
    };
  }

  /** Whether the editor has the lesson's own script, untouched. */
  get hasStockScript(): boolean {
    return this.editor.script === stockScriptOf(this.place);
  }

  /** The id of the saved version that is shown. */
  get shownId(): string | undefined {
    return this.#autosave?.savedId;
  }

  /** Returns the function that unsubscribes. */
  onChange(listener: () => void): () => void {
    this.addEventListener('change', listener);
    return () => this.removeEventListener('change', listener);
  }

  /** `id` names a lesson, free play or the demo. */
  openLesson(id: string): void {
    const place = placeNamed(id);
    if (place) this.#go(place);
  }

  openArticle(file: LessonFile): void {
    if (file.draft === keyOf(this.place)) return;
    this.#go({ lesson: FREE_PLAY, file, visit: '' });
    // So that it is among the saved work even before anything is done in it.
    void this.ready.then(() => this.place.file === file && !this.shownId && this.#autosave?.save());
  }

  /** The file is kept with the work, so that Share can tell its lines from the user's own. */
  async openScript(file: File): Promise<void> {
    await this.ready;
    const text = await this.editor.open(file);
    if (text !== null) this.#autosave?.addScriptFile({ name: file.name, text });
  }

  async openWorkFile(file: File): Promise<void> {
    const work = await readWorkFile(file).catch((error: UnreadableWork) => error);
    if (work instanceof UnreadableWork) return this.#notices.refusedFile(file.name, work.reason);
    const lesson = ENTRIES.find((id) => id === work.lesson) ?? this.place.lesson;
    const visit = FILE_PREFIX + checksum(JSON.stringify(work));
    await this.#visitFile(work, file.name, { lesson, file: null, visit });
  }

  /** The lesson and the editor's text stay, to be tried on the dump's keys. */
  async openDump(file: File): Promise<'opened' | 'too-large' | 'refused'> {
    const { banner, journal, isTooLarge } = await readDump(file);
    if (!journal) {
      this.banners.show('file', banner);
      return isTooLarge ? 'too-large' : 'refused';
    }
    // The demo's script is of no use on other keys.
    const blank = this.place.demo && this.hasStockScript && { script: '' };
    const work = { ...this.work, ...journal, ...blank };
    const visit = DUMP_PREFIX + checksum(String(journal.moments[0]?.[0]?.[2]));
    await this.#visitFile(work, file.name, { lesson: this.place.lesson, file: this.place.file, visit });
    if (this.#autosave && this.place.visit === visit) this.#tellOfVisit(this.#autosave.version, banner);
    return 'opened';
  }

  /** In base64, during a visit to one. */
  async openedDump(): Promise<string | undefined> {
    if (!isDump(this.place.visit)) return undefined;
    const original = (await this.library.list(this.place.visit)).heads.find(
      ({ ended }) => ended === 'original',
    );
    const version = original && (await this.library.read(original).catch(() => undefined));
    return version?.moments.flat().find((input) => input[0] === 'load')?.[2];
  }

  /** Brings a saved version to the front of its place, and shows it. */
  async openVersion(head: Head): Promise<void> {
    const { article } = (await this.library.read(head).catch(() => null)) ?? {};
    const reading = article && (await parseLesson(article));
    const file = reading && 'lesson' in reading ? reading : null;
    const lesson = ENTRIES.find((id) => id === (head.lesson ?? head.place)) ?? FREE_PLAY;
    const place = { lesson, file, visit: isVisit(head.place) ? head.place : '', demo: head.place === DEMO };
    if (keyOf(place) === head.place)
      return this.#go(place, { id: head.ended === 'original' ? ORIGINAL : head.id });
    // Its lesson is gone, or its Markdown was not stored with it.
    const work = await this.library.read(head);
    await this.#visitFile(work, head.name, { ...place, visit: FILE_PREFIX + head.fingerprint });
  }

  /** Empties the lab for that many runs, which one step back then undoes together with the emptying. */
  startOver(runs: number): Promise<void> {
    if (this.#autosave) this.#autosave.runsOfRestart = runs;
    return this.session.reset();
  }

  /** Whether a step from there, of -1 or 1, leads out of this history: to before a fresh start, or to after it again. */
  canCross(by: number, position: Position): boolean {
    if (!this.#autosave) return false;
    const { moments, links } = this.#autosave.version;
    if (by === 1) return this.#crossings.length > 0 && position.moment >= withoutIdleEnd(moments).length;
    const runs = links.before?.runs ?? (isDump(this.place.visit) ? 0 : null);
    return by === -1 && runs !== null && isAtFreshStart(moments, position, runs);
  }

  /** Steps back across a fresh start, or forward across it again. Nothing is saved. */
  cross(by: number): void {
    if (!this.#autosave) return;
    const { version, lastSavedId } = this.#autosave;
    const { before } = version.links;
    const after = by > 0 ? this.#crossings.at(-1) : undefined;
    if (after) {
      const requested = { id: after.id, by: 'look', moment: after.moment } as const;
      this.ready = this.#enter(this.place, requested, this.#crossings.slice(0, -1));
    } else if (before) {
      const { fingerprint } = pack(version).head;
      const crossing = { id: lastSavedId ?? version.id, fingerprint, moment: version.position.moment };
      this.ready = this.#enter(this.place, { id: before.id, by: 'look' }, [...this.#crossings, crossing]);
    } else this.#endVisit();
  }

  /** Until the next run. The replaced version is among the saved work after that too. */
  get canUndo(): boolean {
    const { links, moments = [] } = this.#autosave?.version ?? {};
    return links?.replaced !== undefined && startsIn(moments).length <= links.replaced.runs;
  }

  undo(): void {
    const replaced = this.#autosave?.version.links.replaced;
    if (!replaced) return;
    this.#autosave?.finish('switch');
    this.ready = this.#enter(this.place, { id: replaced.id, by: 'undo' });
  }

  async exportAll(): Promise<void> {
    const { heads, unreadable } = await this.library.list();
    const read = await Promise.all(heads.map((head) => this.library.read(head).catch(() => null)));
    const versions = read.filter((version) => version !== null);
    this.progress.refresh();
    download(exportBlob({ progress: this.progress.all, versions }), exportName());
    this.#notices.leftOutOfExport(unreadable.length + heads.length - versions.length);
  }

  async importAll(file: File): Promise<void> {
    const all = await readExport(file).catch((error: UnreadableWork) => error);
    if (all instanceof UnreadableWork) return this.#notices.refusedImport(file.name, all.reason);
    askForPersistence();
    const counts = await importVersions(all.versions, this.library);
    this.progress.merge(all.progress);
    await this.library.flush();
    const { heads } = await this.library.list(keyOf(this.place));
    const inFront = heads.filter(({ ended }) => ended === null);
    if (inFront[0] && this.#crossings.length === 0 && !inFront.some(({ id }) => id === this.shownId))
      await (this.ready = this.#enter(this.place, { id: inFront[0].id, by: 'look' }));
    this.#changed();
    this.#notices.imported(file.name, counts);
  }

  /** The engine died of the replay, and the lab is empty. */
  tellOfFatalReplay(): void {
    const id = this.shownId;
    if (id) this.#notices.unreadable(id, 'fatal', () => this.#autosave?.save());
  }

  #go(place: Place, requested?: VersionRequest): void {
    if (keyOf(place) !== keyOf(this.place) || location.hash !== place.visit) pushAddress(place, this.place);
    this.ready = this.#enter(place, requested);
  }

  async #followAddress(): Promise<void> {
    const { ready } = this;
    const place = await placeOfAddress(this.progress);
    const same = keyOf(place) === keyOf(this.place) && place.lesson === this.place.lesson;
    if (same && !place.visit) this.banners.hide('visit');
    await (same ? ready : this.#enter(place));
  }

  /** It is stored before it is shown: a reload that came first would leave no time for that. */
  async #visitFile(work: OwnWork, name: string | undefined, place: Place): Promise<void> {
    const original = newVersion(work, place.visit, { name, lesson: place.lesson, ended: 'original' });
    const earlier = (await this.library.list(place.visit)).heads.find(({ ended }) => ended === 'original');
    this.library.save({ ...original, id: earlier?.id ?? original.id });
    askForPersistence();
    await this.library.flush();
    this.#go(place, { id: ORIGINAL });
    await this.ready;
  }

  #endVisit(): void {
    const { lesson, file, visit } = this.place;
    // A dump opened beside the user's own lesson, while a link brought its own.
    const own = isDump(visit) ? { lesson, file, visit: '' } : placeNamed(this.progress.last);
    this.#go(this.#ownPlace ?? own ?? { lesson, file: null, visit: '' });
  }

  #keepView(unreported: RunStart[] = []): void {
    if (this.#autosave)
      keepView(this.#autosave.version, this.#autosave.lastSavedId, this.#crossings, unreported);
  }

  #rescue(): void {
    this.#autosave?.keepClock();
    this.library.rescue();
  }

  #changed(): void {
    const crossed = this.#autosave?.hasSaved ? this.#crossings.splice(0) : [];
    if (this.place.demo && this.shownId) this.progress.visit(DEMO);
    // A phone may end the page with no `pagehide`, and the tab must not come back to an earlier version.
    this.#keepView();
    const version = this.#autosave?.version;
    if (this.#loaded && version && dumpsIn(version).length === 0) this.#tellOfVisit(version);
    this.dispatchEvent(new Event('change'));
    void this.#setAside(crossed).then(() => this.#tellOfRivals());
  }

  /** Work has gone on from before these fresh starts. One that another tab has added to meanwhile stays in front. */
  async #setAside(crossed: Crossing[]): Promise<void> {
    if (crossed.length === 0) return;
    const { heads } = await this.library.list(keyOf(this.place));
    for (const head of heads.filter((each) => each.ended === null && isAmong(each, crossed)))
      await this.library.end(head, 'switch').catch(() => {});
  }

  async #enter(place: Place, requested?: VersionRequest, crossings: Crossing[] = []): Promise<void> {
    const { session, editor } = this;
    const turn = ++this.#turn;
    this.#keepView();
    this.#autosave?.stop();
    this.#autosave = null;
    this.#crossings = requested ? crossings : lastCrossings(keyOf(place));
    const moves = turn === 1 || place !== this.place;
    this.place = place;
    this.#notices.leave(moves);
    this.#loaded = undefined;
    if (!place.visit) this.#ownPlace = { ...place, notice: undefined };
    if (!place.visit && !place.file && !place.demo) this.progress.visit(place.lesson);

    const outline = place.file?.lesson ?? outlineOf(place.lesson);
    if (outline && !place.file && !place.visit) this.lastLesson = place.lesson;
    if (moves) {
      editor.switchTo(
        place.visit ? SHARED_DRAFT : keyOf(place),
        place.visit ? '' : (stockScriptOf(place) ?? ''),
      );
      this.dispatchEvent(new Event('place'));
    }
    const release = session.hold();
    session.setSpeed(outline || place.demo || place.visit || requested ? 0 : 1);
    const emptied = turn === 1 ? null : session.reset();
    try {
      await this.#open(place, requested, () => turn === this.#turn, emptied);
    } finally {
      release();
    }
  }

  async #open(
    place: Place,
    requested: VersionRequest | undefined,
    wanted: () => boolean,
    emptied: unknown,
  ): Promise<void> {
    const { session, editor } = this;
    const textAtFirst = editor.script;
    const { version, source, comesToFront, unreadable } = await openingOf(
      keyOf(place),
      this.library,
      requested,
    );
    if (!wanted()) return;
    if (typeof version === 'string') {
      // The link stays in the address, and the user's own work is shown.
      await this.#enter({ ...place, visit: '' });
      return this.#notices.refusedLink(version);
    }
    if (unreadable) this.#notices.unreadable(unreadable.id, unreadable.reason, () => this.#autosave?.save());
    if (version.article && !place.file) {
      const reading = await parseLesson(version.article);
      if (!wanted()) return;
      this.place = 'refusal' in reading ? { ...place, notice: reading.refusal } : { ...place, file: reading };
      this.dispatchEvent(new Event('place'));
    }
    if (place.visit) this.#tellOfVisit(version);

    // The session queues these runs until the replay has ended.
    for (const request of requested ? [] : unreportedOn(version)) session.run(request);

    const script = version.edited ? version.script : editor.initial;
    const typedMeanwhile = editor.script !== textAtFirst;
    if (!typedMeanwhile) editor.restore(script);
    const replays = Boolean(place.visit) || !version.moments.every(isIdle);
    const { lesson, article } = this.work;
    const shown = { ...version, ...(!replays && emptyJournal()), lesson, article };
    shown.script = typedMeanwhile ? script : editor.script;
    const autosave = new Autosave(shown, source, session, editor, this.library, () => this.#changed());
    this.#autosave = autosave;
    autosave.lookAtEditor();
    if (comesToFront) autosave.save();
    this.#keepView();

    const { seed, startedAt, moments, position } = version;
    await (replays ? session.restore({ seed, startedAt, moments, position }) : emptied);
    if (!wanted()) return;
    autosave.followLab();
    if (replays && !requested && session.history.ahead === 0) session.setSpeed(version.speed);
    this.#changed();
  }

  #tellOfVisit({ name }: Version, loaded?: () => Banner): void {
    this.#loaded = loaded;
    const dump = isDump(this.place.visit) ? (name ?? '') : null;
    const discard = (): void => this.#go(this.place, { id: ORIGINAL });
    this.#notices.visit(dump, discard, () => this.#endVisit(), loaded);
  }

  /** Of the versions that another tab or an import has put beside this one. */
  async #tellOfRivals(): Promise<void> {
    const { library } = this;
    const autosave = this.#autosave;
    if (!autosave) return;
    const { heads } = await library.list(autosave.version.place);
    if (autosave !== this.#autosave || autosave.hasUnsavedEnd) return;
    const { fingerprint } = pack(autosave.version).head;
    const own = heads.find(({ id, ended }) => id === autosave.savedId && ended === null);
    const rivals = heads
      .filter(({ ended }) => ended === null || ended === 'import')
      .filter((head) => !isAmong(head, this.#crossings))
      .filter(
        (head) => !isBlank(head) && head.fingerprint !== fingerprint && head.id !== autosave.version.id,
      );
    const [newest] = rivals;
    if (!newest) return this.banners.hide('versions');
    const open = (): Promise<void> => this.openVersion(newest);
    // A tab that shows an outdated state has no version of its own to keep in front.
    if (newest.ended === null && (!own || own === newest))
      return this.#notices.rival('outdated', newest.id, open);
    this.#notices.rival(newest.ended === null ? 'tab' : 'import', newest.id, open, () => {
      for (const head of rivals) void library.end(head, 'switch').catch(() => {});
    });
  }
}
