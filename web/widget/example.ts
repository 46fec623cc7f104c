import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from 'lit';
import { property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import catalogues from '#languages/widget';
import { inLanguageOf, isLoaded, loadLanguage, pinLanguage, type Language } from '../ui/language.js';
import { hasLightText, keepTyping, languageAt, onApproach } from './host-page.js';
import { kindOf } from './kind.js';
import { Lazy } from './lazy.js';
import { textInside } from './source.js';
import { sheet } from './styles.js';

/**
 * `<kvlab-example>`: see docs/widget.md. A framework may own its attributes and children, so it changes neither.
 * No property has an attribute's name, which makes frameworks set the attribute.
 */
export class Example extends LitElement {
  static override styles = sheet ?? [];

  @property({ attribute: 'session' }) private sessionName: string | null = null;
  @property({ attribute: 'as' }) private serverName: string | null = null;
  @property({ attribute: 'theme' }) private themeName: string | null = null;
  @property({ attribute: 'panels' }) private panelNames: string | null = null;
  @property({ attribute: 'lesson' }) private lessonName: string | null = null;
  @property({ attribute: 'autorun' }) private autorunFlag: string | null = null;
  @property({ attribute: 'readonly' }) private readonlyFlag: string | null = null;
  @state() private text = '';
  @state() private darkPage = false;
  @state() private near = false;
  readonly #course = new Lazy(this, () => import('./course/index.js'));
  readonly #figures = new Lazy(this, () => import('./course/figure.js'));
  readonly #programs = new Lazy(this, () => import('./course/program.js'));
  /** The one shown. Until the first has loaded, the author's block stays as it is. */
  #language: Language | undefined;
  #wanted: Language | undefined;
  readonly #observer = new MutationObserver(() => this.#read());
  #stopWatching: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#read();
    const language = { attributeFilter: ['lang'] };
    this.#observer.observe(this, { childList: true, characterData: true, subtree: true, ...language });
    this.#observer.observe(document.documentElement, language);
    this.#stopWatching = onApproach(this, () => {
      this.near = true;
      this.#followTheme();
    });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#observer.disconnect();
    this.#stopWatching?.();
  }

  protected override createRenderRoot(): HTMLElement | DocumentFragment {
    const root = super.createRenderRoot();
    for (const name of ['keydown', 'keypress', 'keyup']) root.addEventListener(name, keepTyping);
    return root;
  }

  #read(): void {
    this.text = textInside(this);
    this.requestUpdate();
  }

  #followTheme(): void {
    const probe = this.renderRoot.querySelector('.probe');
    if (probe) this.darkPage = hasLightText(probe);
  }

  #followLanguage(): void {
    const code = languageAt(this);
    if (isLoaded(code)) this.#language = code;
    else if (code !== this.#wanted)
      void loadLanguage(code, catalogues)
        .catch(() => (this.#language ??= 'en'))
        .then(() => this.requestUpdate());
    this.#wanted = code;
    if (this.#language) pinLanguage(this.shadowRoot!, this.#language);
  }

  protected override willUpdate(): void {
    this.#followLanguage();
  }

  protected override firstUpdated(changed: PropertyValues): void {
    super.firstUpdated(changed);
    // After the other widgets have drawn themselves, so that the page's styles are worked out once.
    requestAnimationFrame(() => this.#followTheme());
  }

  protected override render(): TemplateResult {
    const probe = html`<span class="probe" @transitionend=${this.#followTheme}></span>`;
    const kind = this.lessonName ? 'lesson' : kindOf(this.text);
    const code = {
      script: null,
      program: this.#programs,
      exercise: this.#course,
      lesson: this.#course,
      timeline: this.#figures,
      plot: this.#figures,
    }[kind];
    const theme = this.themeName?.toLowerCase();
    const dark = theme === 'dark' || (theme !== 'light' && this.darkPage);
    const content = (): unknown =>
      keyed(`${this.sessionName}\n${this.lessonName}\n${this.serverName}\n${this.text}`, this.#content(kind));
    const shown = inLanguageOf(this.renderRoot, () => {
      if (!this.#language) return nothing;
      return code ? (this.near ? code.show(content) : nothing) : content();
    });
    const frame = html`<div class="frame ${dark ? 'dark' : ''}" part="frame" lang=${this.#language}>
      ${shown}
    </div>`;
    // Until there is something to take its place, the author's block stays as it is.
    const isLive = this.#language && (code?.isLoaded ?? true);
    return html`${probe}${isLive ? nothing : html`<slot></slot>`}${shown === nothing ? nothing : frame}`;
  }

  #content(kind: ReturnType<typeof kindOf> | 'lesson'): TemplateResult {
    // Templates write a false flag as "false".
    const isSet = (flag: string | null): boolean => flag !== null && flag !== 'false';
    const options = {
      panels: this.panelNames?.toLowerCase().match(/[a-z]+/g) ?? [],
      autorun: isSet(this.autorunFlag),
      readonly: isSet(this.readonlyFlag),
    };
    const session = this.sessionName ?? '';
    if (kind === 'lesson')
      return html`<kvlab-lesson .name=${this.lessonName} .options=${options}></kvlab-lesson>`;
    if (kind === 'exercise') return html`<kvlab-task .source=${this.text} .options=${options}></kvlab-task>`;
    if (kind === 'program')
      return html`<kvlab-program .source=${this.text} .options=${options}></kvlab-program>`;
    if (kind !== 'script')
      return html`<kvlab-figure .source=${this.text} .session=${session}></kvlab-figure>`;
    // As a line of the script, the reader sees it and the link to the playground carries it.
    const text = this.serverName ? `:as ${this.serverName}\n${this.text}` : this.text;
    return html`<kvlab-script
      .text=${text}
      .session=${session}
      .place=${this}
      .options=${options}
    ></kvlab-script>`;
  }
}
