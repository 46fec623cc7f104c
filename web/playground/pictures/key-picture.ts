import { html, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { live } from 'lit/directives/live.js';
import words from '#words/page/key-picture';
import type { Picture } from '../../core/picture-types.js';
import type { Step } from '../../core/types.js';
import { keyName, shownWord } from '../../ui/key-name.js';
import { icon } from '../../ui/pictures/icons.js';
import { SessionView } from '../../ui/session-view.js';
import { followLab } from '../../ui/follow-lab.js';
import { Refresher } from '../../ui/refresher.js';
import './key-picture.css';

const MAX_CHOICES = 50;
/** These name no key, and work on the database's own table. */
const KEYSPACE_COMMANDS = ['SCAN', 'KEYS', 'RANDOMKEY'];

/** Keeps a picture of one of some keys up to date, and offers a larger one. */
@customElement('kv-key-picture')
export class KeyPicture extends SessionView {
  /** With none, the picture is of the database's own table. */
  @property({ attribute: false }) names: string[] = [];
  /** That of the last command, unless given. */
  @property({ attribute: false }) db: number | undefined;
  @property({ attribute: false }) node: string | undefined;
  /** Whether the steps of a new command play once by themselves. */
  @property({ attribute: false }) autoplay = true;
  @state() private picture: Picture | null = null;
  /** Set while the larger view is open. */
  @state() private enlarged: Picture | null = null;
  @state() private failed = false;
  #chosen: string | undefined;
  #wantsLarge = false;
  readonly #refresher = new Refresher(() => this.#load());

  get #key(): string | undefined {
    return this.names.find((name) => name === this.#chosen) ?? this.names[0];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.whileConnected(followLab(this.session, this.#refresher));
    this.#refresher.now();
  }

  protected override updated(changed: PropertyValues): void {
    const earlier = changed.get('names') as string[] | undefined;
    const hasOtherKeys = earlier && JSON.stringify(earlier) !== JSON.stringify(this.names);
    if (hasOtherKeys || changed.get('node')) this.#refresher.now();
    const dialog = this.querySelector('dialog');
    if (dialog && !dialog.open) dialog.showModal();
  }

  async #load(): Promise<void> {
    const query = { key: this.#key, node: this.node, db: this.db };
    const [picture, enlarged] = await Promise.all([
      this.session.query('picture', query),
      this.#wantsLarge ? this.session.query('picture', { ...query, large: true }) : null,
      import('../../ui/pictures/picture.js').catch(() => (this.failed = true)),
    ]);
    this.picture = picture;
    this.enlarged = this.#wantsLarge ? enlarged : null;
  }

  #choose(name: string | undefined): void {
    this.#chosen = name;
    this.#refresher.now();
  }

  #enlarge(wanted: boolean): void {
    this.#wantsLarge = wanted;
    if (!wanted) this.enlarged = null;
    this.#refresher.now();
  }

  protected override render(): unknown {
    const { picture, enlarged } = this;
    if (!picture?.figures.length && this.names.length < 2) return nothing;
    if (this.failed) return html`<p role="alert">${words().notLoaded}</p>`;
    const enlarge = html`<button
      class="pic-tool"
      title=${words().enlarge}
      @click=${() => this.#enlarge(true)}
    >
      ${icon('enlarge')}<span>${words().enlarge}</span>
    </button>`;
    return html`
      <kv-picture
        .picture=${picture}
        .autoplay=${this.autoplay}
        .heading=${this.#heading(picture, this.names.length > 1)}
        .actions=${enlarge}
      ></kv-picture>
      ${enlarged && this.#dialog(enlarged)}
    `;
  }

  #heading(picture: Picture | null, hasChoice: boolean): TemplateResult {
    return html`${hasChoice ? this.#chooser() : picture?.key && keyName(picture.key.name)}
    ${picture?.form && html`<span class="badge">${picture.form}</span>`}`;
  }

  #chooser(): TemplateResult {
    const choose = (event: Event): void =>
      this.#choose(this.names[(event.target as HTMLSelectElement).selectedIndex]);
    return html`<select aria-label=${words().key} @change=${choose}>
      ${this.names
        .slice(0, MAX_CHOICES)
        .map((name) => html`<option .selected=${live(name === this.#key)}>${shownWord(name)}</option>`)}
    </select>`;
  }

  #dialog(picture: Picture): TemplateResult {
    const close = html`<form method="dialog"><button autofocus>${words().close}</button></form>`;
    return html`<dialog aria-label=${words().enlarge} @close=${() => this.#enlarge(false)}>
      <kv-picture
        .picture=${picture}
        .autoplay=${false}
        .heading=${this.#heading(picture, false)}
        .actions=${close}
      ></kv-picture>
    </dialog>`;
  }
}

/** The picture that goes with a step, if it has one. */
export function stepPicture(session: KeyPicture['session'], { keys, command, node }: Step): unknown {
  if (keys.length === 0 && !KEYSPACE_COMMANDS.includes(command ?? '')) return nothing;
  return html`<kv-key-picture
    .session=${session}
    .node=${node ?? undefined}
    .names=${keys.map(({ name }) => name)}
  ></kv-key-picture>`;
}
