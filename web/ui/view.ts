import { LitElement } from 'lit';
import { inLanguageOf, onLanguageChange } from './language.js';

/** A Lit element that renders into the page's own DOM, where Monaco and xterm.js work, and follows the language. */
export class View extends LitElement {
  #subscriptions: (() => void)[] = [];

  override connectedCallback(): void {
    super.connectedCallback();
    this.whileConnected(onLanguageChange(() => this.requestUpdate()));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const unsubscribe of this.#subscriptions.splice(0)) unsubscribe();
  }

  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  protected override performUpdate(): void {
    inLanguageOf(this, () => super.performUpdate());
  }

  protected whileConnected(unsubscribe: () => void): void {
    this.#subscriptions.push(unsubscribe);
  }
}
