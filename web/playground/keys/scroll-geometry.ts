/** As `.key-row` in key-list.css. */
export const ROW_HEIGHT = 42;
/** Browsers cap an element's height: Chrome at 33 million device pixels, which is 11 million on some phones. */
const MAX_HEIGHT = 8_000_000;

/** Where rows lie in a scrolled list. One too tall for the browser is squeezed: a pixel scrolled moves it several. */
export class ScrollGeometry {
  /** Of the scrolled content. */
  readonly height: number;
  readonly #scale: number;
  readonly #scrollTop: number;

  constructor(
    private readonly rows: number,
    private readonly viewport: number,
    scrollTop: number,
  ) {
    const fullHeight = rows * ROW_HEIGHT;
    this.height = Math.min(fullHeight, MAX_HEIGHT);
    this.#scale = fullHeight > MAX_HEIGHT ? (fullHeight - viewport) / (MAX_HEIGHT - viewport) : 1;
    this.#scrollTop = Math.max(0, Math.min(scrollTop, this.height - viewport));
  }

  /** The rows in view and `margin` more on each side; `end` is exclusive. */
  range(margin: number): { start: number; end: number } {
    const top = this.#scrollTop * this.#scale;
    return {
      start: Math.max(0, Math.floor(top / ROW_HEIGHT) - margin),
      end: Math.min(this.rows, Math.ceil((top + this.viewport) / ROW_HEIGHT) + margin),
    };
  }

  /** Within the scrolled content. */
  rowTop(row: number): number {
    return Math.round(row * ROW_HEIGHT - this.#scrollTop * (this.#scale - 1));
  }

  /** The nearest scroll position at which the whole row is in view. */
  reveal(row: number): number {
    const earliest = Math.ceil(((row + 1) * ROW_HEIGHT - this.viewport) / this.#scale);
    const latest = Math.floor((row * ROW_HEIGHT) / this.#scale);
    return Math.min(Math.max(this.#scrollTop, earliest), latest);
  }
}
