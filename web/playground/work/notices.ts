import words from '#words/page/work';
import { fill } from '../../core/message.js';
import type { UnreadableWork } from '../../core/work.js';
import { MAX_LINKED_BYTES } from '../../ui/share-link.js';
import type { Banner, Banners } from '../frame/banners.js';
import { download } from '../../ui/download.js';
import { MAX_EXPORT_BYTES } from './export-file.js';
import { readRecord } from './store.js';
import { MAX_WORK_FILE_BYTES } from './work-file.js';

type Reason = UnreadableWork['reason'];

/** What the page says about the user's work, in its banners. */
export class Notices {
  #refused = false;
  #dismissedRival = '';

  constructor(private readonly banners: Banners) {}

  /** The work that was shown is being left, and with `moves` its place too. */
  leave(moves: boolean): void {
    for (const topic of moves ? (['versions', 'visit', 'file'] as const) : (['versions'] as const))
      this.banners.hide(topic);
    if (!this.#refused) this.banners.hide('storage');
  }

  /** A refusal is told once, until a write succeeds again. */
  storage(refusal: Error | null, exportAll: () => unknown): void {
    if (this.#refused === (refusal !== null)) return;
    this.#refused = refusal !== null;
    if (!refusal) return this.banners.hide('storage');
    this.banners.show('storage', () => ({
      tone: 'warn',
      text: words().refused,
      cause: refusal.name,
      actions: [{ label: words().exportAll, perform: exportAll }],
    }));
  }

  /** `saveAgain` puts the work that is shown in front of it. */
  unreadable(id: string, reason: Reason | 'fatal', saveAgain: () => void): void {
    const fetchRecord = async (): Promise<void> =>
      download(JSON.stringify(await readRecord(id)), 'stored.kvlab');
    const setAside = (): void => {
      saveAgain();
      this.banners.hide('storage');
    };
    this.banners.show('storage', () => ({
      tone: 'warn',
      text: `${words().stored[reason === 'too-large' ? 'damaged' : reason]} ${words().keptAsItIs}`,
      actions: [
        { label: words().downloadStored, perform: fetchRecord },
        { label: words().setAside, perform: setAside },
      ],
      stays: true,
    }));
  }

  /** `dump` is the file's name, if the visit is to one; `loaded` tells of its keys, and is said in place of the name. */
  visit(dump: string | null, discard: () => void, leave: () => void, loaded?: () => Banner): void {
    const told = (): Banner => {
      if (!loaded)
        return { tone: 'info', text: dump === null ? words().visiting : words().inDump({ name: dump }) };
      const banner = loaded();
      return { ...banner, detail: `${banner.detail ?? ''} ${words().untouched}` };
    };
    this.banners.show('visit', () => ({
      ...told(),
      actions: [
        { label: words().asSent, perform: discard },
        { label: words().back, perform: leave },
      ],
      stays: true,
    }));
  }

  /** Not again, once it has been dismissed for that version. */
  rival(kind: 'tab' | 'import' | 'outdated', id: string, open: () => unknown, onDismiss?: () => void): void {
    if (id === this.#dismissedRival) return;
    this.banners.show('versions', () => ({
      tone: 'info',
      text: words().rivals[kind],
      actions: [{ label: words().openRival, perform: open }],
      onDismiss: () => {
        this.#dismissedRival = id;
        onDismiss?.();
      },
    }));
  }

  refusedLink(reason: Reason | 'missing'): void {
    this.banners.show('visit', () => ({
      tone: 'warn',
      text: fill(words().link[reason], { mib: MAX_LINKED_BYTES / 2 ** 20 }),
    }));
  }

  refusedFile(name: string, reason: Reason): void {
    this.banners.show('file', () => ({
      tone: 'warn',
      text: words().file[reason]({ name, mib: MAX_WORK_FILE_BYTES / 2 ** 20 }),
    }));
  }

  refusedImport(name: string, reason: Reason): void {
    this.banners.show('file', () => ({
      tone: 'warn',
      text: words().notImported({
        name,
        why: fill(words().imports[reason], { gib: MAX_EXPORT_BYTES / 2 ** 30 }),
      }),
    }));
  }

  imported(name: string, { added, behind }: { added: number; behind: number }): void {
    this.banners.show('file', () => ({
      tone: 'info',
      text: `${words().imported({ name, added })} ${behind > 0 ? words().behind({ count: behind }) : ''}`,
    }));
  }

  leftOutOfExport(count: number): void {
    if (count > 0) this.banners.show('file', () => ({ tone: 'warn', text: words().notExported({ count }) }));
  }
}
