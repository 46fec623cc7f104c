import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { until } from 'lit/directives/until.js';
import appWords from '#words/page/app';
import words from '#words/page/views';
import { lookUp } from '../../core/message.js';
import type { Step } from '../../core/types.js';
import '../../ui/lanes/lanes.js';
import '../../ui/nodes/nodes.js';
import type { ProgramSession } from '../../ui/program/program-session.js';
import { sentCommand, SessionView } from '../../ui/session-view.js';
import type { WorkerSession } from '../../worker/worker-session.js';
import '../frame/encoding-changes.js';
import '../frame/long-run.js';
import type { Pane } from '../frame/pane-tabs.js';
import '../keys/keys.js';
import '../last-command/last-command.js';
import type { Preview } from '../last-command/last-command.js';
import '../memory/memory-map.js';
import { stepPicture } from '../pictures/key-picture.js';
import '../pressure/pressure.js';
import { dumpInLab } from '../report/dump-in-lab.js';
import './inspector.css';
import { VIEWS, viewSwitch, type ViewName } from './views.js';

/**
 * The keys, one large view, and the last command's cost. The picture is of whichever came last: a command, a previewed
 * line, or a key that the user chose. Asks for another view by a bubbling `show-view`, and for a pane by `reveal`.
 */
@customElement('kv-inspector')
export class Inspector extends SessionView<WorkerSession> {
  /** Whose database is listed, until the user chooses another. */
  @property({ attribute: false }) client = 'main';
  @property({ attribute: false }) view: ViewName = 'picture';
  /** It has a report, in place of any dump that the lab holds. */
  @property({ attribute: false }) largeDump: File | null = null;
  /** The tab in front, on a narrow screen. */
  @property({ attribute: false }) pane: Pane | null = null;
  @property({ attribute: false }) programs!: ProgramSession;
  /** Whether the terminal's output is out of sight. */
  @property({ attribute: false }) withReply = false;
  @state() private step: Step | null = null;
  @state() private drawn: Step | null = null;
  @state() private preview: Preview | null = null;
  @state() private chosenKey: { name: string; generation: number } | null = null;
  @state() private db = 0;
  @state() private node = 'n1';
  /** The client, its database, its node and the lab's generation, when the list last followed them. */
  #followed = '';
  #pressed: ViewName = 'picture';
  @state() private reportCode: 'awaited' | 'loaded' | 'failed' = 'awaited';
  #loadedProgramView: Promise<unknown> | undefined;
  #reported: File | null = null;

  override connectedCallback(): void {
    super.connectedCallback();
    this.followStatus();
    this.onkeydown = ({ key }) => void (key === 'Escape' && this.view === 'memory' && this.#closeView());
    this.followSteps(
      (step, { recalled = false }) => this.#note(step, recalled),
      () => (this.step = this.drawn = this.preview = null),
    );
  }

  /** Null goes back to the last command. */
  showPreview(preview: Preview | null): void {
    this.preview = preview;
    if (preview) this.#turnTo(preview.step);
  }

  #note(step: Step, recalled: boolean): void {
    if (!sentCommand(step)) return;
    this.step = step;
    if (!step.queued && stepPicture(this.session, step) !== nothing) this.drawn = step;
    else if (step.db !== this.drawn?.db) this.drawn = null;
    this.preview = null;
    // A key stays open while the history is dragged, to be watched.
    if (!recalled) this.#turnTo(step);
  }

  #turnTo({ keys }: Step): void {
    if (keys.length > 0 && !keys.some(({ name }) => name === this.chosenKey?.name)) this.chosenKey = null;
  }

  #chooseKey(name: string | null): void {
    this.chosenKey = name === null ? null : { name, generation: this.session.status.generation };
    if (name === null) return;
    this.#emit('show-view', 'picture');
    this.#emit('reveal', 'keys');
  }

  #choosePlace(node: string, db: number): void {
    if (node === this.node && db === this.db) return;
    this.node = node;
    this.db = db;
    this.chosenKey = null;
  }

  /** A second press goes back to the picture. The first does not, even if a lesson has opened that view already. */
  #press(view: ViewName): void {
    this.#pressed = view === this.#pressed && view === this.view ? 'picture' : view;
    this.#emit('show-view', this.#pressed);
  }

  #closeView(): void {
    this.querySelector<HTMLElement>(`[data-view=${this.view}]`)?.focus();
    this.#emit('show-view', 'picture');
  }

  #emit(type: string, detail: ViewName | Pane): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));
  }

  protected override willUpdate(): void {
    const { status } = this.session;
    const { generation } = status;
    const { db = 0, node = status.node } = status.clients.find(({ name }) => name === this.client) ?? {};
    const followed = JSON.stringify([this.client, db, node, generation]);
    const isGone = !status.nodes.some(({ name }) => name === this.node);
    if (followed !== this.#followed || isGone) this.#choosePlace(node, db);
    this.#followed = followed;
    if (this.chosenKey?.generation !== generation) this.chosenKey = null;
  }

  protected override render(): TemplateResult {
    const { session, pane } = this;
    const view = this.#shownView;
    const { regions } = appWords();
    // On a narrow screen a value has the Keys tab to itself.
    const showsValue = pane === null ? view === 'picture' : pane === 'keys';
    const selected = showsValue ? (this.chosenKey?.name ?? null) : null;
    const hasRoom = pane === null || pane === 'command' || pane === 'terminal';
    return html`
      <div class="inspector-body">
        <section id="pane-keys" class="pane" aria-label=${regions.keys}>
          <kv-keys
            .session=${session}
            .node=${this.node}
            .db=${this.db}
            .selected=${selected}
            @choose=${({ detail }: CustomEvent<string | null>) => this.#chooseKey(detail)}
            @choose-database=${({ detail }: CustomEvent<number>) => this.#choosePlace(this.node, detail)}
            @choose-node=${({ detail }: CustomEvent<string>) => this.#choosePlace(detail, this.db)}
          ></kv-keys>
        </section>
        <div class="notices">
          <kv-encoding-changes .session=${session}></kv-encoding-changes>
          <kv-long-run .session=${session}></kv-long-run>
        </div>
        ${this.#report(view === 'report' && hasRoom)}
        ${view === 'picture' || view === 'report' || !hasRoom ? nothing : html`<section class="wide-view pane" aria-label=${words().names[view]}>${this.#wideView(view)}</section>`}
        <section id="pane-command" class="pane" aria-label=${regions.command}>
          <kv-last-command
            .session=${session}
            .step=${this.step}
            .drawn=${this.drawn}
            .preview=${this.preview}
            .pictured=${view === 'picture' && selected === null && hasRoom}
            .withReply=${this.withReply}
          ></kv-last-command>
        </section>
      </div>
      ${this.#switch()}
    `;
  }

  get #dump(): File | null {
    return this.largeDump ?? dumpInLab(this.session.history.journal);
  }

  get #shownView(): ViewName {
    return this.view === 'report' && !this.#dump ? 'picture' : this.view;
  }

  /** Once it has been opened it stays in the page, so that a long analysis goes on behind other views. */
  #report(isShown: boolean): unknown {
    const file = this.#dump;
    if (isShown) this.#reported = file;
    if (!file || file !== this.#reported) return nothing;
    if (this.reportCode === 'failed')
      return html`<p role="alert" ?hidden=${!isShown}>${words().notLoaded}</p>`;
    if (this.reportCode === 'awaited') {
      import('../report/report.js').then(
        () => (this.reportCode = 'loaded'),
        () => (this.reportCode = 'failed'),
      );
      return nothing;
    }
    const server = this.largeDump ? undefined : this.session.status.server;
    const report = html`<kv-dump-report .file=${file} .server=${server}></kv-dump-report>`;
    return html`<section class="wide-view pane" aria-label=${words().names.report} ?hidden=${!isShown}>
      ${keyed(file, keyed(server, report))}
    </section>`;
  }

  #switch(): TemplateResult {
    const { history, status } = this.session;
    // The button keeps its room while the history is dragged to before `:cluster`.
    const hasHad = (...directives: string[]): boolean =>
      history.notes.some(({ directive }) => directives.includes(directive ?? ''));
    const cluster = this.view === 'cluster' || hasHad(':cluster');
    const nodes = this.view === 'nodes' || (!cluster && hasHad(':nodes', ':replica'));
    const lively = {
      clients: status.clients.length > 1,
      plots: status.memory.limit > 0,
      cluster: status.cluster,
      nodes: status.nodes.length > 1,
    };
    return viewSwitch(
      VIEWS.filter(
        (view) =>
          lookUp(
            {
              cluster,
              nodes,
              program: this.view === 'program' || this.programs.outcome !== null,
              report: this.#dump !== null,
            },
            view,
          ) ?? true,
      ),
      this.#shownView,
      VIEWS.filter((view) => lookUp(lively, view)),
      (view) => this.#press(view),
    );
  }

  get #programView(): Promise<unknown> {
    return (this.#loadedProgramView ??= import('../programs/view.js').then(
      () => html`<kv-program-view .session=${this.session} .programs=${this.programs}></kv-program-view>`,
      () => html`<p role="alert">${words().notLoaded}</p>`,
    ));
  }

  #wideView(view: Exclude<ViewName, 'picture' | 'report'>): unknown {
    const { session, node, db } = this;
    return {
      clients: html`<kv-lanes .session=${session}></kv-lanes>`,
      plots: html`<kv-pressure .session=${session}></kv-pressure>`,
      cluster: html`<kv-nodes .session=${session}></kv-nodes>`,
      nodes: html`<kv-nodes .session=${session}></kv-nodes>`,
      program: view === 'program' && until(this.#programView),
      memory: keyed(
        `${node} ${db}`,
        html`<kv-memory-map
          .session=${session}
          .node=${node}
          .db=${db}
          @choose=${({ detail }: CustomEvent<string>) => this.#chooseKey(detail)}
          @close=${this.#closeView}
        ></kv-memory-map>`,
      ),
    }[view];
  }
}
