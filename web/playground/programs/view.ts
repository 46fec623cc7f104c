import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import words from '#words/ui/program';
import '../../ui/program/outcome.js';
import { storyScriptOf, type ProgramSession } from '../../ui/program/program-session.js';
import { SessionView } from '../../ui/session-view.js';
import { ownAddress } from './launch.js';
import './view.css';

/** The inspector's view of the editor's program. */
@customElement('kv-program-view')
export class ProgramView extends SessionView {
  @property({ attribute: false }) programs!: ProgramSession;

  override connectedCallback(): void {
    super.connectedCallback();
    this.whileConnected(this.programs.onChange(() => this.requestUpdate()));
  }

  protected override render(): TemplateResult {
    const { outcome, task } = this.programs;
    if (!outcome && !task) return html`<p class="muted">${words().empty}</p>`;
    const hasLanes = outcome && !task && storyScriptOf(outcome) !== undefined;
    return html`<kv-program-outcome
        .programs=${this.programs}
        .playground=${ownAddress()}
      ></kv-program-outcome>
      ${hasLanes ? html`<kv-lanes .session=${this.session}></kv-lanes>` : nothing}`;
  }
}
