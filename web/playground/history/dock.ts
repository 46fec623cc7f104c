import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { messages } from '../../ui/language.js';
import { SessionView } from '../../ui/session-view.js';
import type { WorkerSession } from '../../worker/worker-session.js';
import '../lanes/lanes.js';
import './history.css';
import './strip.js';

const PANELS = ['clients'] as const;
type Panel = (typeof PANELS)[number];

const words = messages({
  en: { history: 'History', clients: 'Clients' },
  ru: { history: 'История', clients: 'Клиенты' },
});

/** The foot of the page: the history strip, and one at a time of the wide views that open above it. */
@customElement('kv-dock')
export class Dock extends SessionView<WorkerSession> {
  @state() private panel: Panel | null = null;

  close(): void {
    this.panel = null;
  }

  protected override render(): TemplateResult {
    const { panel, session } = this;
    return html`
      <section class="history-bar" aria-label=${words().history}>
        <h2 class="pane-title">${words().history}</h2>
        <kv-history-strip .session=${session}></kv-history-strip>
        <div class="dock-buttons">${PANELS.map((each) => this.#button(each))}</div>
      </section>
      ${panel ? html`<section class="dock-panel" aria-label=${words()[panel]}>${this.#content(panel)}</section>` : nothing}
    `;
  }

  #button(panel: Panel): TemplateResult {
    const open = panel === this.panel;
    return html`<button aria-expanded=${open} @click=${() => (this.panel = open ? null : panel)}>
      ${words()[panel]}
    </button>`;
  }

  #content(panel: Panel): TemplateResult {
    const { session } = this;
    return { clients: html`<kv-lanes .session=${session}></kv-lanes>` }[panel];
  }
}
