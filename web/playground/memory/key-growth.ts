import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import words from '#words/page/memory-growth';
import type { GrowthSample } from '../../core/memory-types.js';
import { formatBytes } from '../../ui/format.js';
import '../../ui/plot/plot.js';
import { KeyView } from '../keys/key-view.js';
import { growthPlot } from './growth-plot.js';
import './memory.css';

/** The bytes that one key has taken so far. It is closed at first, since the plot would push the value out of sight. */
@customElement('kv-key-growth')
export class KeyGrowth extends KeyView {
  @property({ attribute: false }) type = '';
  @state() private samples: GrowthSample[] = [];
  @state() private open = false;

  protected override async load(): Promise<void> {
    const samples = await this.session.query('growth', { key: this.name, node: this.node, db: this.db });
    // A running clock must not redraw the plot under the pointer.
    if (JSON.stringify(samples) !== JSON.stringify(this.samples)) this.samples = samples;
  }

  protected override render(): TemplateResult | typeof nothing {
    const { samples, open } = this;
    const [first, last] = [samples[0], samples.at(-1)];
    if (!first || !last) return nothing;
    const toggle = (event: Event): void => {
      event.preventDefault();
      this.open = !open;
    };
    return html`
      <details .open=${open}>
        <summary @click=${toggle}>
          ${words().summary}: <b>${formatBytes(first.bytes)} → ${formatBytes(last.bytes)}</b>
        </summary>
        ${open ? html`<kv-plot .plot=${growthPlot(samples, this.type)}></kv-plot>` : nothing}
      </details>
    `;
  }
}
