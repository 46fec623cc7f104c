import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { name as LANGUAGES } from '#languages/all';
import words from '#words/page/app';
import { type Language } from '../../ui/language.js';
import { ProgramSession } from '../../ui/program/program-session.js';
import { launchProgram } from '../programs/launch.js';
import { showInLab } from '../programs/in-lab.js';
import { View } from '../../ui/view.js';
import { WorkerSession, type EngineFailure } from '../../worker/worker-session.js';
import '../clock/clock.js';
import type { Editor } from '../editor/editor.js';
import '../history/dock.js';
import '../inspector/inspector.js';
import type { Inspector } from '../inspector/inspector.js';
import type { ViewName } from '../inspector/views.js';
import type { Preview } from '../last-command/last-command.js';
import { startWorker } from '../launch.js';
import { FREE_PLAY } from '../lessons/course.js';
import { isMarkdown } from '../lessons/lesson-file.js';
import { prepareLessons, type Lessons } from '../lessons/lessons.js';
import { Progress } from '../../ui/exercise/progress.js';
import { keepOffline } from '../offline/register.js';
import { download } from '../../ui/download.js';
import { kindOf, receiveFiles } from '../work/file-drop.js';
import { Workspace } from '../work/workspace.js';
import { isDump, placeOfAddress, type Place } from '../work/place.js';
import '../work/saved-work.js';
import '../work/share.js';
import './app.css';
import { Banners } from './banners.js';
import { divider } from './divider.js';
import { failureBanner, onFreshLab } from './failure-banner.js';
import { brand, destinations, languageSwitch } from './header.js';
import { paneTabs, type Pane } from './pane-tabs.js';
import './server-menu.js';
import { welcome } from './welcome.js';
import './phone.css';
import { keepInAddress, showLanguage } from './page-language.js';
import { preferredLanguage } from './preferred-language.js';
import '../poster/poster.css';

/** As in app.css and phone.css. */
const narrowScreen = matchMedia('(max-width: 899px)');

/** The page: opens the lab, and lays out its panes side by side, or as tabs on a narrow screen. */
@customElement('kv-app')
export class App extends View {
  @state() session: WorkerSession | null = null;
  workspace: Workspace | undefined;
  @state() private failed = false;
  @state() private pane: Pane = 'terminal';
  @state() private view: ViewName = 'picture';
  /** Whether a narrow screen shows all of the header's controls. */
  @state() private more = false;
  @state() private client = 'main';
  /** A file that is too large for a lab, and has only a report. */
  @state() private largeDump: File | null = null;
  /** Made here because the lessons need it before they connect. */
  #editor: Editor | undefined;
  readonly #banners = new Banners();
  /** Nothing is drawn before it, or a reader of another language would see the English flash by. */
  readonly #firstLanguage = this.#showLanguage(preferredLanguage()).then(
    (shown) => shown || showLanguage('en'),
  );

  override connectedCallback(): void {
    super.connectedCallback();
    const relayout = (): void => this.requestUpdate();
    narrowScreen.addEventListener('change', relayout);
    this.whileConnected(() => narrowScreen.removeEventListener('change', relayout));
    void this.#open();
  }

  protected override scheduleUpdate(): void | Promise<unknown> {
    if (this.hasUpdated) return super.scheduleUpdate();
    return this.#firstLanguage.then(() => {
      // index.html has a sign of life here, for while this script is on its way.
      this.querySelector(':scope > progress')?.remove();
      return super.scheduleUpdate();
    });
  }

  async #showLanguage(code: Language): Promise<boolean> {
    const shown = await showLanguage(code);
    const name = LANGUAGES[code] ?? code;
    if (shown) this.#banners.hide('language');
    else this.#banners.show('language', () => ({ tone: 'warn', text: words().languageNotLoaded({ name }) }));
    return shown;
  }

  #chooseLanguage(code: Language): void {
    keepInAddress(code);
    void this.#showLanguage(code);
  }

  async #open(): Promise<void> {
    const progress = new Progress(() => localStorage);
    void this.#firstLanguage.then(() => prepareLessons(progress));
    const [session, place] = await Promise.all([
      WorkerSession.open({
        connect: startWorker,
        history: true,
        onFailure: (failure) => this.#tell(failure),
      }),
      placeOfAddress(progress),
      this.#firstLanguage,
    ]);
    const programs = new ProgramSession(
      launchProgram,
      (outcome) => void showInLab(outcome, session, this.workspace!),
    );
    this.#editor = Object.assign(document.createElement('kv-editor') as Editor, { session, programs });
    this.workspace = new Workspace(session, this.#editor, this.#banners, progress, place);
    this.#followPlace(this.workspace);
    this.session = session;
    onFreshLab(session, () => this.#banners.hide('engine'));
    void keepOffline();
    receiveFiles(this, this.#banners, (file) => this.#openFile(file));
  }

  #followPlace(workspace: Workspace): void {
    const arrive = (): void => {
      this.pane = firstPane(workspace.place);
      this.view = 'picture';
      this.more = false;
      this.largeDump = null;
      this.requestUpdate();
    };
    arrive();
    workspace.addEventListener('place', arrive);
    workspace.onChange(() => this.requestUpdate());
  }

  async #openFile(file: File): Promise<void> {
    if (isMarkdown(file)) return this.querySelector<Lessons>('kv-lessons')?.openFile(file);
    const kind = await kindOf(file);
    if (kind !== 'export' && kind !== 'rdb') this.pane = 'editor';
    this.#banners.hide('file');
    if (kind === 'rdb') await this.#openDump(file);
    else if (kind === 'work') await this.workspace?.openWorkFile(file);
    else if (kind === 'export') await this.workspace?.importAll(file);
    else await this.workspace?.openScript(file);
  }

  async #openDump(file: File): Promise<void> {
    const outcome = await this.workspace?.openDump(file);
    if (outcome === 'refused') return;
    this.largeDump = outcome === 'too-large' ? file : null;
    this.view = 'report';
    this.pane = 'command';
  }

  #tell(failure: EngineFailure): void {
    this.failed = true;
    this.#banners.show('engine', () => failureBanner(failure, this.#editor?.script));
    if (failure.recovery === 'emptied') this.workspace?.tellOfFatalReplay();
  }

  protected override render(): TemplateResult {
    const { session, workspace } = this;
    const narrow = narrowScreen.matches;
    const clock =
      session &&
      html`<section class="clock" aria-label=${words().clock}>
        <kv-clock .session=${session}></kv-clock>
      </section>`;
    return html`
      <header>
        ${brand(workspace)} ${narrow ? html`${clock}${this.#moreButton()}` : nothing}
        ${session && workspace && destinations(session, workspace, this.#toEditor)}
        <div class="page-actions">
          ${session && this.#actions(session)} ${languageSwitch((code) => this.#chooseLanguage(code))}
        </div>
      </header>
      ${this.#banners} ${session && this.#panes(session)}
      ${
        session &&
        html`<footer>
          ${narrow ? nothing : clock}
          <kv-dock .session=${session} .workspace=${workspace}></kv-dock>
          ${narrow ? paneTabs(this.pane, (pane) => (this.pane = pane)) : nothing}
        </footer>`
      }
      ${session || this.failed ? nothing : html`<p class="loading" role="status">${words().loading}</p>`}
    `;
  }

  /** The style sheets arrange the page by these. */
  protected override updated(): void {
    const { workspace } = this;
    if (this.session || this.failed)
      for (const poster of document.querySelectorAll('.poster')) poster.remove();
    this.dataset.pane = this.pane;
    this.toggleAttribute('data-more', this.more);
    this.toggleAttribute('data-reading', workspace !== undefined && hasText(workspace.place));
    this.toggleAttribute('data-newcomer', this.#isNewcomer);
  }

  /** The demo is shown, and nothing has been done in it. */
  get #isNewcomer(): boolean {
    return Boolean(this.workspace?.place.demo && !this.workspace.shownId);
  }

  readonly #toEditor = (script: string): void => {
    this.#editor?.load(script);
    this.pane = 'editor';
  };

  #moreButton(): TemplateResult {
    return html`<button
      class="quiet more"
      aria-label=${words().more}
      aria-expanded=${this.more}
      @click=${() => (this.more = !this.more)}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true"><path d="M3 8h0M8 8h0M13 8h0" /></svg>
    </button>`;
  }

  #actions(session: WorkerSession): TemplateResult {
    return html`
      <kv-server-menu .session=${session}></kv-server-menu>
      <button title=${words().resetHint} @click=${() => session.reset()}>${words().reset}</button>
      <kv-saved-work .workspace=${this.workspace}></kv-saved-work>
      <kv-share .session=${session} .workspace=${this.workspace}></kv-share>
    `;
  }

  #panes(session: WorkerSession): TemplateResult {
    const { workspace, pane } = this;
    const { dividers, regions } = words();
    const narrow = narrowScreen.matches;
    const reading = workspace !== undefined && hasText(workspace.place);
    const inspector = (): Inspector | null => this.querySelector('kv-inspector');
    const region = (name: Pane, content: unknown): TemplateResult =>
      html`<section id="pane-${name}" class="pane" aria-label=${regions[name]}>${content}</section>`;
    return html`
      <main
        @client-change=${({ detail }: CustomEvent<string>) => (this.client = detail)}
        @reveal=${({ detail }: CustomEvent<Pane>) => (this.pane = detail)}
        @show-view=${({ detail }: CustomEvent<ViewName>) => (this.view = detail)}
        @preview=${({ detail }: CustomEvent<Preview | null>) => inspector()?.showPreview(detail)}
        @save-rdb=${async () => download(await session.saveRdb(), 'dump.rdb')}
      >
        <div
          id="panes"
          role=${narrow ? 'tabpanel' : nothing}
          aria-labelledby=${narrow ? `tab-${pane}` : nothing}
        >
          ${workspace?.place.demo ? welcome(session, () => (this.view = 'picture')) : nothing}
          ${region('lessons', html`<kv-lessons .session=${session} .editor=${this.#editor} .workspace=${workspace}></kv-lessons>`)}
          ${divider('vertical', 'pane-lessons', reading ? '--lesson' : '--left', dividers.left)}
          <div id="workbench">
            ${region('editor', this.#editor)}
            ${divider(reading ? 'vertical' : 'horizontal', 'pane-editor', reading ? '--editor-width' : '--editor-height', dividers.workbench)}
            ${region('terminal', html`<kv-terminal .session=${session}></kv-terminal>`)}
          </div>
          ${reading ? divider('horizontal', 'inspector', '--inspector', dividers.insight) : nothing}
          <kv-inspector
            id="inspector"
            .programs=${this.#editor?.programs}
            .session=${session}
            .client=${this.client}
            .view=${this.view}
            .largeDump=${this.largeDump}
            .pane=${narrow ? pane : null}
            .withReply=${narrow && (pane !== 'terminal' || this.#isNewcomer)}
          ></kv-inspector>
        </div>
      </main>
    `;
  }
}

const hasText = ({ lesson, file }: Place): boolean => file !== null || lesson !== FREE_PLAY;

/** What a narrow screen shows of a place first. */
function firstPane(place: Place): Pane {
  if (place.visit) return isDump(place.visit) ? 'keys' : 'editor';
  return hasText(place) ? 'lessons' : 'terminal';
}
