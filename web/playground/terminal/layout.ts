/** Styled text, and its place on the terminal's grid. Only this file makes escapes around people's text. */
import { printable } from '../../ui/console-text.js';

const SGR = { plain: '0', prompt: '36', dim: '90', error: '31', warning: '33', notice: '32', selected: '7' };

export type Style = keyof typeof SGR;

export interface Span {
  text: string;
  style: Style;
}

export const span = (style: Style, text: string): Span => ({ style, text });

/** The text may hold line ends; every other control character is shown, not obeyed. */
export function paint(spans: readonly Span[]): string {
  return spans
    .map(({ text, style }) => `\x1b[${SGR[style]}m${text.split('\n').map(printable).join('\r\n')}\x1b[0m`)
    .join('');
}

/** The part of the screen that is drawn anew at each key. */
export interface Frame {
  beforeCursor: Span[];
  afterCursor: Span[];
  /** Follows on the same row, and is cut at its end. */
  hint: string;
  /** On rows of its own. */
  below: Span[];
}

export interface Grid {
  columns: number;
  rows: number;
  /** How many cells the terminal gives to a code point. */
  cells: (codePoint: number) => number;
}

export interface Layout {
  rows: Span[][];
  cursor: { row: number; column: number };
}

const graphemes = new Intl.Segmenter();
/** More than any screen shows: text further than this from the cursor is not measured. */
const NEAR_CURSOR = 10_000;

class RowBuilder {
  readonly rows: Span[][] = [];
  #row: Span[] = [];
  #column = 0;

  constructor(private readonly grid: Grid) {
    this.rows.push(this.#row);
  }

  breakRow(): void {
    this.rows.push((this.#row = []));
    this.#column = 0;
  }

  add({ text, style }: Span): void {
    for (const { segment } of graphemes.segment(text)) {
      if (segment === '\n') this.breakRow();
      else this.#put(printable(segment), style);
    }
  }

  addCut({ text, style }: Span): void {
    const room = this.grid.columns - this.#column;
    if (room > 1) this.add({ style, text: text.length > room ? `${text.slice(0, room - 1)}…` : text });
  }

  /** Where `next` would go: on a new row if this one has no room for it. */
  placeOf(next: string): Layout['cursor'] {
    this.#makeRoom(Math.max(1, this.#width(printable(next))));
    return { row: this.rows.length - 1, column: this.#column };
  }

  #width(text: string): number {
    return [...text].reduce((sum, character) => sum + this.grid.cells(character.codePointAt(0) ?? 0), 0);
  }

  #makeRoom(width: number): void {
    if (this.#column + width > this.grid.columns) this.breakRow();
  }

  #put(text: string, style: Style): void {
    const width = this.#width(text);
    this.#makeRoom(width);
    this.#column += width;
    const last = this.#row.at(-1);
    if (last?.style === style) last.text += text;
    else this.#row.push({ text, style });
  }
}

/** Breaks a frame into rows. One that is taller than the screen is cut to the rows around the cursor. */
export function layOut({ beforeCursor, afterCursor, hint, below }: Frame, grid: Grid): Layout {
  const builder = new RowBuilder(grid);
  for (const { text, style } of beforeCursor) {
    // Whole blocks are skipped, so that rows do not shift at each key.
    const skipped = Math.max(0, Math.floor(text.length / NEAR_CURSOR) - 1) * NEAR_CURSOR;
    builder.add({ style, text: text.slice(skipped) });
  }
  const cursor = builder.placeOf(graphemes.segment(afterCursor[0]?.text ?? '').containing(0)?.segment ?? '');
  for (const { text, style } of afterCursor) builder.add({ style, text: text.slice(0, NEAR_CURSOR) });
  builder.addCut(span('dim', hint));
  if (below.length > 0) builder.breakRow();
  for (const part of below) builder.add(part);

  const first = Math.max(0, Math.min(cursor.row - (grid.rows >> 1), builder.rows.length - grid.rows));
  return {
    rows: builder.rows.slice(first, first + grid.rows),
    cursor: { ...cursor, row: cursor.row - first },
  };
}
