/** What a picture is made of, as plain data: the page and a saved file are both drawn from it. */
import type { Light } from '../../core/picture-types.js';

/** palette.css gives each a colour, as `--pic-…`. */
export const PAINTS = [
  'text',
  'muted',
  'line',
  'surface',
  'cell',
  'name',
  'track',
  'read',
  'read-wash',
  'found',
  'found-wash',
  'written',
  'written-wash',
  'moved',
  'moved-wash',
  'removed',
  'removed-wash',
] as const;
export type Paint = (typeof PAINTS)[number];

export interface Style {
  fill?: Paint;
  stroke?: Paint;
  /** Of the stroke. */
  weight?: number;
  dashed?: boolean;
}

export interface Rect extends Style {
  tag: 'rect';
  x: number;
  y: number;
  width: number;
  height: number;
  radius: number;
}

export interface Path extends Style {
  tag: 'path';
  d: string;
  /** It is drawn from its start to its end when it appears. */
  grows?: boolean;
  /** Its ends are square, for bars and dots that must not overlap. */
  butt?: boolean;
}

export interface Text extends Style {
  tag: 'text';
  x: number;
  /** Of its middle. */
  y: number;
  text: string;
  size: number;
  anchor: 'start' | 'middle' | 'end';
  mono?: boolean;
  bold?: boolean;
  /** In degrees, clockwise about its anchor. */
  angle?: number;
}

export type Shape = Rect | Path | Text;

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

/** Shapes that move together. One that keeps its key from a frame to the next glides to its new place. */
export interface Item extends Point {
  key: string;
  shapes: Shape[];
  /** -1 lies under the others, and 1 over them. */
  layer?: -1 | 1;
  lit?: Light;
  faint?: boolean;
  /** Milliseconds before it moves or appears. */
  delay?: number;
  /** The place to keep in view. Of several, the last. */
  focus?: Size;
}

export const rect = (
  x: number,
  y: number,
  width: number,
  height: number,
  style: Style,
  radius = 6,
): Rect => ({
  tag: 'rect',
  x,
  y,
  width,
  height,
  radius,
  ...style,
});

export const path = (d: string, style: Omit<Path, 'tag' | 'd'>): Path => ({ tag: 'path', d, ...style });

type TextStyle = Partial<Omit<Text, 'tag' | 'x' | 'y' | 'text'>>;

/** A value, in the fixed-width font. */
export const value = (x: number, y: number, text: string, style: TextStyle = {}): Text => ({
  tag: 'text',
  x,
  y,
  text,
  size: 14,
  anchor: 'middle',
  mono: true,
  fill: 'text',
  ...style,
});

/** A small remark. */
export const note = (x: number, y: number, text: string, style: TextStyle = {}): Text => ({
  tag: 'text',
  x,
  y,
  text,
  size: 11,
  anchor: 'middle',
  fill: 'muted',
  ...style,
});

/** Shapes that are placed in the picture's own coordinates. */
export const fixed = (key: string, shapes: Shape[], layer?: Item['layer']): Item => ({
  key,
  x: 0,
  y: 0,
  shapes,
  layer,
});

const WIDE =
  /[\u1100-\u115f\u2e80-\ud7a3\uf900-\ufaff\uff01-\uff60\u{1f000}-\u{3ffff}\p{Emoji_Presentation}]/u;
const columnsOf = (character: string): number => (WIDE.test(character) ? 2 : 1);

/** An estimate, exact for most fixed-width fonts. Measuring would tie a layout to one page's fonts. */
export function textWidth(text: string, size = 14): number {
  let columns = 0;
  for (const character of text) columns += columnsOf(character);
  return columns * size * 0.61;
}

/** Cut to `most` columns. An empty text becomes a pair of quotes. */
export function clipped(text: string, most: number): string {
  let columns = 0;
  let kept = '';
  for (const character of text) {
    columns += columnsOf(character);
    if (columns > most) return `${kept}…`;
    if (columns < most) kept += character;
  }
  return text || '""';
}

const round = (number: number): number => Math.round(number * 100) / 100;

/** A shape as SVG: its geometry as attributes, and its looks as properties, which CSS and SVG name alike. */
export function svgOf(
  shape: Shape,
  colour: (paint: Paint) => string,
): Record<'geometry' | 'looks', Record<string, string | number>> {
  const looks: Record<string, string | number> = { fill: shape.fill ? colour(shape.fill) : 'none' };
  if (shape.stroke) Object.assign(looks, { stroke: colour(shape.stroke), 'stroke-width': shape.weight ?? 1 });
  if (shape.dashed) looks['stroke-dasharray'] = '4 4';
  switch (shape.tag) {
    case 'rect': {
      const { x, y, width, height, radius } = shape;
      return {
        looks,
        geometry: { x: round(x), y: round(y), width: round(width), height: round(height), rx: radius },
      };
    }
    case 'path':
      if (!shape.butt) Object.assign(looks, { 'stroke-linecap': 'round', 'stroke-linejoin': 'round' });
      return { looks, geometry: { d: shape.d } };
    case 'text':
      Object.assign(looks, { 'font-size': `${shape.size}px`, 'text-anchor': shape.anchor });
      if (shape.bold) looks['font-weight'] = 600;
      // Slide programs ignore dominant-baseline.
      return {
        looks,
        geometry: {
          x: round(shape.x),
          y: round(shape.y + shape.size * 0.35),
          ...(shape.angle && { transform: `rotate(${shape.angle} ${round(shape.x)} ${round(shape.y)})` }),
        },
      };
  }
}
