import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, query, state } from 'lit/decorators.js';
import { emptyJournal } from '../../core/journal.js';
import { UnreadableWork, type SharedWork } from '../../core/work.js';
import { messages } from '../../ui/language.js';
import { SessionView } from '../../ui/session-view.js';
import { shareFragment } from '../../ui/share-link.js';
import type { WorkerSession } from '../../worker/worker-session.js';
import type { Editor } from '../editor/editor.js';
import { openButton } from './file-buttons.js';
import './share.css';
import { showFragment } from './visits.js';
import { downloadWork } from './work-file.js';

/** Mail and chat programs cut longer links. */
const MAX_LINK_CHARACTERS = 8000;

const words = messages({
  en: {
    share: 'Share',
    link: 'Link',
    copy: 'Copy',
    copied: 'The link is copied.',
    notCopied: 'Copy the link from the field above.',
    about: 'The work is inside the link itself: nothing is sent to a server.',
    local: 'This address works only on this computer. To anyone else, send the file.',
    tooLong: 'This work is too long for a link. Send it as a file.',
    history: 'With the history: every command since the last reset, and the position in it',
    download: 'Download as a file',
    open: 'Open a file…',
    close: 'Close',
  },
  ru: {
    share: 'Поделиться',
    link: 'Ссылка',
    copy: 'Копировать',
    copied: 'Ссылка скопирована.',
    notCopied: 'Скопируйте ссылку из поля выше.',
    about: 'Работа хранится в самой ссылке: на сервер ничего не отправляется.',
    local: 'Этот адрес работает только на вашем компьютере. Другим отправляйте файл.',
    tooLong: 'Для ссылки эта работа слишком велика. Отправьте её файлом.',
    history: 'Вместе с историей: все команды после сброса и место в ней',
    download: 'Скачать файлом',
    open: 'Открыть файл…',
    close: 'Закрыть',
  },
});

const isLocal = (): boolean => ['', 'localhost', '127.0.0.1', '[::1]'].includes(location.hostname);

/** Null if it would be too long. The reader's own language is left to choose itself. */
async function linkTo(work: SharedWork): Promise<URL | null> {
  const link = new URL(location.href);
  link.searchParams.delete('lang');
  try {
    link.hash = await shareFragment(work);
  } catch (error) {
    if (error instanceof UnreadableWork) return null;
    throw error;
  }
  return link.href.length <= MAX_LINK_CHARACTERS ? link : null;
}

/** The Share button and its dialog. While that is open, the address is the link too. */
@customElement('kv-share')
export class Share extends SessionView<WorkerSession> {
  @property({ attribute: false }) editor!: Editor;
  @state() private offer: { work: SharedWork; link: URL | null } | null = null;
  @state() private withHistory = true;
  @state() private copied: boolean | null = null;
  @query('dialog') private readonly dialog!: HTMLDialogElement;
  #ownFragment = '';

  async #open(): Promise<void> {
    if (!this.offer) this.#ownFragment = location.hash;
    const { journal } = this.session.history;
    const work = { script: this.editor.script, ...(this.withHistory ? journal : emptyJournal(journal.seed)) };
    const link = await linkTo(work);
    this.offer = { work, link };
    this.copied = null;
    showFragment(link?.hash ?? this.#ownFragment);
    await this.updateComplete;
    if (!this.dialog.open) this.dialog.showModal();
    if (link) await this.#copy(link);
  }

  /** A page on plain HTTP has no clipboard, and a browser may refuse it. */
  async #copy(link: URL): Promise<void> {
    try {
      await navigator.clipboard.writeText(link.href);
      this.copied = true;
    } catch {
      this.copied = false;
    }
  }

  #closed(): void {
    if (location.hash === this.offer?.link?.hash) showFragment(this.#ownFragment);
    this.offer = null;
  }

  #chooseHistory(event: Event): void {
    this.withHistory = (event.target as HTMLInputElement).checked;
    void this.#open();
  }

  protected override render(): TemplateResult {
    return html`
      <button aria-haspopup="dialog" @click=${this.#open}>${words().share}</button>
      <dialog aria-labelledby="share-title" @close=${this.#closed} @open-file=${() => this.dialog.close()}>
        ${this.offer && this.#content(this.offer.work, this.offer.link)}
      </dialog>
    `;
  }

  #content(work: SharedWork, link: URL | null): TemplateResult {
    return html`
      <h2 id="share-title">${words().share}</h2>
      ${link ? this.#link(link) : html`<p role="alert">${words().tooLong}</p>`}
      <label>
        <input type="checkbox" .checked=${this.withHistory} @change=${this.#chooseHistory} />
        ${words().history}
      </label>
      <div class="share-actions">
        <button class=${link ? '' : 'primary'} @click=${() => downloadWork(work)}>${words().download}</button>
        ${openButton(words().open)}
        <button @click=${() => this.dialog.close()}>${words().close}</button>
      </div>
    `;
  }

  #link(link: URL): TemplateResult {
    const select = (event: Event): void => (event.target as HTMLInputElement).select();
    return html`
      <div class="share-link">
        <input type="text" readonly aria-label=${words().link} .value=${link.href} @focus=${select} />
        <button class="primary" @click=${() => this.#copy(link)}>${words().copy}</button>
      </div>
      <p>
        <strong role="status"
          >${this.copied === null ? nothing : words()[this.copied ? 'copied' : 'notCopied']}</strong
        >
        ${words().about} ${isLocal() ? words().local : nothing}
      </p>
    `;
  }
}
