import { html, nothing, type TemplateResult } from 'lit';
import { customElement } from 'lit/decorators.js';
import { ifDefined } from 'lit/directives/if-defined.js';
import { formatCount, messages } from '../../ui/language.js';
import { SessionView } from '../../ui/session-view.js';
import type { RemoteRun } from '../../worker/remote-run.js';
import type { WorkerSession } from '../../worker/worker-session.js';
import './notices.css';

/** A run that ends sooner would only make the bar flash. */
const SHOW_AFTER_MS = 300;

const words = messages({
  en: {
    progress: 'Progress of the script',
    repeat: (done: string, total: string) => `${done} of ${total}`,
    line: (line: string) => `line ${line}`,
    cancel: 'Cancel',
  },
  ru: {
    progress: 'Ход выполнения скрипта',
    repeat: (done, total) => `${done} из ${total}`,
    line: (line) => `строка ${line}`,
    cancel: 'Прервать',
  },
});

/** Progress and a way out, for each script that takes long. */
@customElement('kv-long-run')
export class LongRun extends SessionView<WorkerSession> {
  #executingSince = new Map<RemoteRun, number>();

  override connectedCallback(): void {
    super.connectedCallback();
    this.followStatus();
  }

  protected override willUpdate(): void {
    this.#executingSince = new Map(
      this.session.executing.map((run) => [run, this.#executingSince.get(run) ?? performance.now()]),
    );
  }

  protected override render(): unknown {
    return Array.from(this.#executingSince, ([run, since]) =>
      performance.now() - since < SHOW_AFTER_MS ? nothing : this.#bar(run),
    );
  }

  #bar(run: RemoteRun): TemplateResult {
    const { repeat, nextLine } = run.progress;
    const text = repeat
      ? words().repeat(formatCount(repeat.done), formatCount(repeat.total))
      : words().line(formatCount(nextLine ?? 1));
    return html`
      <div class="long-run">
        <progress
          aria-label=${words().progress}
          value=${ifDefined(repeat ? repeat.done / repeat.total : undefined)}
        ></progress>
        <span>${text}</span>
        <button @click=${() => run.cancel()}>${words().cancel}</button>
      </div>
    `;
  }
}
