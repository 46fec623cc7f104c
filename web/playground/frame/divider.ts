import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { View } from '../../ui/view.js';
import './divider.css';

const KEY_STEP_PX = 24;

type Pair<T> = [T, T];

/**
 * The movable border between two items of a flex container. It moves by trading their `--share`, which their
 * style uses as `flex-grow`, so the proportions outlast a change of the window's size.
 */
@customElement('kv-divider')
export class Divider extends View {
  /** The ids of the two items, in their order on the screen. */
  @property() leading = '';
  @property() trailing = '';
  @property() label = '';
  /** Of the line itself: a vertical one stands between columns. */
  @property() orientation: 'vertical' | 'horizontal' = 'vertical';
  @state() private percent = 50;
  /** From the pointer to the end of the first item, while a drag lasts. */
  #grip: number | null = null;

  protected override firstUpdated(): void {
    const resizes = new ResizeObserver(() => {
      const [first, second] = this.#sizes();
      if (first + second > 0) this.percent = Math.round((100 * first) / (first + second));
    });
    for (const item of this.#items()) resizes.observe(item);
    this.whileConnected(() => resizes.disconnect());
  }

  protected override render(): TemplateResult {
    return html`<div
      role="separator"
      tabindex="0"
      aria-label=${this.label}
      aria-controls=${this.leading}
      aria-orientation=${this.orientation}
      aria-valuenow=${this.percent}
      @pointerdown=${this.#grab}
      @pointermove=${this.#drag}
      @lostpointercapture=${() => (this.#grip = null)}
      @dblclick=${this.#restore}
      @keydown=${this.#press}
    ></div>`;
  }

  get #vertical(): boolean {
    return this.orientation === 'vertical';
  }

  #items(): Pair<HTMLElement> {
    return [this.leading, this.trailing].map((id) => document.getElementById(id)) as Pair<HTMLElement>;
  }

  #measure(read: (item: HTMLElement) => number | string): Pair<number> {
    return this.#items().map((item) => parseFloat(String(read(item))) || 0) as Pair<number>;
  }

  #sizes(): Pair<number> {
    return this.#measure((item) => item.getBoundingClientRect()[this.#vertical ? 'width' : 'height']);
  }

  #position(event: PointerEvent): number {
    return this.#vertical ? event.clientX : event.clientY;
  }

  #grab(event: PointerEvent): void {
    if (event.button !== 0) return;
    (event.target as HTMLElement).setPointerCapture(event.pointerId);
    this.#grip = this.#sizes()[0] - this.#position(event);
  }

  #drag(event: PointerEvent): void {
    if (this.#grip !== null) this.#resize(this.#position(event) + this.#grip);
  }

  #press(event: KeyboardEvent): void {
    if (event.key === 'Enter') return this.#restore();
    const [back, forward] = this.#vertical ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
    const move = { [back]: -KEY_STEP_PX, [forward]: KEY_STEP_PX, Home: -Infinity, End: Infinity }[event.key];
    if (move === undefined) return;
    event.preventDefault();
    this.#resize(this.#sizes()[0] + move);
  }

  /** Gives the first item that many pixels, as far as the least sizes of both allow. */
  #resize(wanted: number): void {
    const [first, second] = this.#sizes();
    const least = this.#measure((item) => getComputedStyle(item)[this.#vertical ? 'minWidth' : 'minHeight']);
    const shares = this.#measure((item) => getComputedStyle(item).flexGrow);
    const room = first + second;
    const size = Math.max(least[0], Math.min(wanted, room - least[1]));
    const sharePerPixel = (shares[0] + shares[1]) / room;
    const [before, after] = this.#items();
    before.style.setProperty('--share', String(size * sharePerPixel));
    after.style.setProperty('--share', String((room - size) * sharePerPixel));
  }

  #restore(): void {
    for (const item of this.parentElement?.children ?? [])
      (item as HTMLElement).style.removeProperty('--share');
  }
}
