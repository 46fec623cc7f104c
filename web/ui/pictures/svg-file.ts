/** A frame as an SVG file that stands alone. */
import { fit, itemsAt, type Layout } from './drawing.js';
import type { Frame } from './sequence.js';
import { note, rect, svgOf, textWidth, type Paint, type Shape } from './shapes.js';

export interface SvgFile {
  frame: Frame;
  bytes: boolean;
  title: string;
  caption: string;
  /** For those who cannot see it. */
  description: string;
  colour: (paint: Paint) => string;
}

const MONO = "Menlo, Consolas, 'DejaVu Sans Mono', monospace";
const SANS = "'Segoe UI', Helvetica, Arial, sans-serif";
/** The drawing's part of a 16:9 slide. */
const BOX = { width: 1200, height: 520 };
const BORDER = 40;

/** XML has no way at all to write most control characters, or half a surrogate pair. */
export const escaped = (text: string): string =>
  text
    .replace(
      /[^\t\n\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu,
      (character) => `\\u{${character.charCodeAt(0).toString(16)}}`,
    )
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

function element(shape: Shape, colour: SvgFile['colour']): string {
  if ((shape.tag === 'text' && !shape.text) || (shape.tag === 'path' && !shape.d)) return '';
  const { geometry, looks } = svgOf(shape, colour);
  const font = shape.tag === 'text' && shape.mono ? { 'font-family': MONO } : {};
  const attributes = Object.entries({ ...geometry, ...looks, ...font }).map(
    ([name, content]) => ` ${name}="${escaped(String(content))}"`,
  );
  return `<${shape.tag}${attributes.join('')}${shape.tag === 'text' ? `>${escaped(shape.text)}</text>` : '/>'}`;
}

function wrapped(text: string, width: number, size: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && textWidth(longer, size) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

export const drawingMarkup = (layout: Layout, step: number, colour: SvgFile['colour']): string =>
  itemsAt(layout, step)
    .map(
      ({ x, y, shapes, faint }) =>
        `<g transform="translate(${x.toFixed(2)} ${y.toFixed(2)})"${faint ? ' opacity="0.4"' : ''}>${shapes.map((shape) => element(shape, colour)).join('')}</g>`,
    )
    .join('\n');

export function svgFile({ frame, bytes, title, caption, description, colour }: SvgFile): string {
  const { layout, scale } = fit(frame.arrange, BOX, bytes);
  const inner = Math.max(BOX.width, layout.width * scale);
  const top = BORDER + 56;
  const bottom = top + layout.height * scale + 36;
  const lines = wrapped(caption, inner, 18);
  const [width, height] = [Math.ceil(inner + 2 * BORDER), Math.ceil(bottom + lines.length * 28 + BORDER / 2)];
  const page = [
    rect(0, 0, width, height, { fill: 'surface' }, 0),
    note(BORDER, BORDER + 8, title, { anchor: 'start', size: 24, bold: true, fill: 'text' }),
    ...lines.map((line, at) => note(BORDER, bottom + at * 28, line, { anchor: 'start', size: 20 })),
  ];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="${SANS}" role="img" xml:space="preserve">`,
    `<title>${escaped(title)}</title>`,
    `<desc>${escaped(description)}</desc>`,
    ...page.map((shape) => element(shape, colour)),
    `<g transform="translate(${((width - layout.width * scale) / 2).toFixed(2)} ${top}) scale(${scale.toFixed(4)})">`,
    drawingMarkup(layout, frame.step, colour),
    '</g>',
    '</svg>',
    '',
  ].join('\n');
}
