import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import words from '#words/widget/course';
import '../../ui/program/block.js';
import type { ProgramBlock } from '../../ui/program/block.js';
import { storyScriptOf, type ProgramOutcome } from '../../ui/program/program-session.js';
import { View } from '../../ui/view.js';
import { launchProgram } from '../engine/programs.js';
import { playgroundAddress } from '../playground-link.js';
import type { Options } from '../script-view.js';
import './program.css';

/** A program. Its last story can be replayed under it, in a lab of its own. */
@customElement('kvlab-program')
export class Program extends View {
  @property({ attribute: false }) source = '';
  @property({ attribute: false }) options!: Options;
  @state() private script: string | undefined;
  @state() private isReplayed = false;

  protected override firstUpdated(): void {
    if (this.options.autorun) this.querySelector<ProgramBlock>('kv-program')?.run();
  }

  protected override render(): unknown {
    const { script } = this;
    const options = { ...this.options, autorun: true, readonly: true };
    const replay = html`<details
      @toggle=${({ newState }: ToggleEvent) => (this.isReplayed = newState === 'open')}
    >
      <summary>${words().replay}</summary>
      ${this.isReplayed ? keyed(script, html`<kvlab-script .text=${script} .options=${options}></kvlab-script>`) : nothing}
    </details>`;
    return html`<kv-program
        part="program"
        .source=${this.source}
        .launch=${launchProgram}
        .playground=${playgroundAddress()}
        .edit=${this.options.readonly ? null : undefined}
        @outcome=${({ detail }: CustomEvent<ProgramOutcome>) => (this.script = storyScriptOf(detail))}
      ></kv-program>
      ${script === undefined ? nothing : replay}`;
  }
}
