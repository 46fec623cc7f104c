/** A string's allocations: header, bytes and spare room. */
import { html, nothing, type TemplateResult } from 'lit';
import type { StringFigure } from '../../core/picture-types.js';
import { formatBytes } from '../format.js';
import { formatCount, messages } from '../language.js';
import { common, lit, said, sentences, type Drawing } from './parts.js';

const words = messages({
  en: {
    one: 'One allocation',
    object: 'The key’s allocation',
    buffer: 'The value’s own buffer',
    objectHeader: 'object header',
    integerHeader: 'header with the number',
    pointerHeader: 'header with a pointer ↓',
    key: 'key, padding',
    header: 'header',
    value: 'value',
    spare: 'spare',
    shown: (from: string, to: string) => `bytes ${from}–${to}`,
    rules: {
      int: 'A whole number is kept in the header in place of a pointer, so its digits take no memory.',
      embstr:
        'A short value shares one allocation with its key. Editing it in place moves it to a buffer of its own.',
      raw: 'The header keeps the length, so STRLEN counts nothing. Growing leaves spare room, so most APPENDs copy only the new bytes.',
    },
    outgrew: (room: number) =>
      `Room for ${common().bytes(room)} was too little, so a larger buffer was made.`,
  },
  ru: {
    one: 'Один блок памяти',
    object: 'Блок ключа',
    buffer: 'Отдельный буфер значения',
    objectHeader: 'заголовок объекта',
    integerHeader: 'заголовок с числом',
    pointerHeader: 'заголовок с указателем ↓',
    key: 'ключ, отступ',
    header: 'заголовок',
    value: 'значение',
    spare: 'запас',
    shown: (from, to) => `байты ${from}–${to}`,
    rules: {
      int: 'Целое число хранится в заголовке вместо указателя, поэтому его цифры не занимают памяти.',
      embstr:
        'Короткое значение лежит в одном блоке с ключом. Изменение на месте переносит его в отдельный буфер.',
      raw: 'Длина записана в заголовке, и STRLEN ничего не считает. При росте остаётся запас, поэтому APPEND обычно копирует только новые байты.',
    },
    outgrew: (room) => `Места на ${common().bytes(room)} не хватило, поэтому выделен буфер побольше.`,
  },
});

interface Segment {
  label: string;
  bytes: number;
  kind: 'frame' | 'value' | 'spare';
}

interface Allocation {
  title: string;
  segments: Segment[];
}

function allocationsOf(figure: StringFigure): Allocation[] {
  const { encoding, length, objectBytes, objectHeader, header = 0, bufferBytes = 0, spare = 0 } = figure;
  const frame = (label: string, bytes: number): Segment => ({ label, bytes, kind: 'frame' });
  const sized = (title: string, bytes: number): string => `${title}: ${formatBytes(bytes)}`;
  const contents: Segment[] = [
    frame(words().header, header),
    { label: words().value, bytes: length, kind: 'value' },
    frame('\\0', 1),
  ];
  const key = frame(
    words().key,
    objectBytes - objectHeader - (encoding === 'embstr' ? header + length + 1 : 0),
  );
  const one = sized(words().one, objectBytes);
  if (encoding === 'int') {
    return [
      { title: one, segments: [{ label: words().integerHeader, bytes: objectHeader, kind: 'value' }, key] },
    ];
  }
  if (encoding === 'embstr') {
    return [{ title: one, segments: [frame(words().objectHeader, objectHeader), key, ...contents] }];
  }
  return [
    {
      title: sized(words().object, objectBytes),
      segments: [frame(words().pointerHeader, objectHeader), key],
    },
    {
      title: sized(words().buffer, bufferBytes),
      segments: [...contents, { label: words().spare, bytes: spare, kind: 'spare' }],
    },
  ];
}

function bar({ title, segments }: Allocation): TemplateResult {
  const total = segments.reduce((sum, { bytes }) => sum + bytes, 0);
  return html`<p class="pic-title">${title}</p>
    <div class="pic-segments">
      ${segments.map(
        ({ label, bytes, kind }) =>
          html`<span data-segment=${kind} .style=${`flex-grow: ${(100 * bytes) / total}`}
            ><b>${formatBytes(bytes)}</b><small>${label}</small></span
          >`,
      )}
    </div>`;
}

export function string(figure: StringFigure): Drawing {
  const { encoding, length, from, to, pieces, outgrew } = figure;
  const allocations = allocationsOf(figure);
  const shown = to - from < length ? words().shown(formatCount(from), formatCount(to - 1)) : words().value;
  return {
    art: html`${allocations.map(bar)}
      <p class="pic-contents">
        <small>${shown}</small>
        <bdi class="pic-text"
          >${from > 0 ? '…' : nothing}${pieces.map(
            (piece) => html`<span data-lit=${lit(piece.lit)}>${piece.text}</span>`,
          )}${to < length ? '…' : nothing}</bdi
        >
      </p>`,
    happened: sentences(outgrew !== undefined && words().outgrew(outgrew)),
    principle: words().rules[encoding],
    text: [
      `${encoding}, ${common().bytes(length)}.`,
      ...allocations.map(
        ({ title, segments }) =>
          `${title} (${segments.map(({ label, bytes }) => `${label} ${formatBytes(bytes)}`).join('; ')})`,
      ),
      `${shown}: ${pieces.map((piece) => said(piece.text, piece.lit)).join(' ')}`,
    ],
  };
}
