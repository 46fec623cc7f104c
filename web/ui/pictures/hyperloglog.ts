/** A HyperLogLog: all of its registers as dots, and a few of them close up. */
import { html, svg } from 'lit';
import { ref } from 'lit/directives/ref.js';
import type { HyperLogLogFigure, Light } from '../../core/picture-types.js';
import { formatBytes } from '../format.js';
import { formatCount, messages } from '../language.js';
import { cell, said, sentences, type Drawing } from './parts.js';

const COLUMNS = 256;
const ROWS = 64;
const PIXELS = 4;
const CLOSE_UP = 7;
/** Fewer registers than this in use would be lost at their true size. */
const FEW = 300;

const words = messages({
  en: {
    summary: (used: string, all: string, estimate: string) =>
      `${used} of ${all} registers in use: about ${estimate} distinct.`,
    rule: 'No element is kept. Its hash picks a register, which remembers the rarest hash it has seen (the longest run of zeros).',
    sparse: (bytes: string) => `Sparse: runs of empty registers are squeezed, ${bytes} in all.`,
    dense: (bytes: string) => `Dense: 6 bits for every register, ${bytes} for good.`,
    raised: (index: number, rank: number) => `The last element raised register ${index} to ${rank}.`,
    kept: (index: number, rank: number, held: number) =>
      `The last element offered ${rank} to register ${index}, which has ${held} already: no change.`,
    register: 'register',
  },
  ru: {
    summary: (used, all, estimate) => `Занято регистров: ${used} из ${all}. Уникальных — около ${estimate}.`,
    rule: 'Сами элементы не хранятся. Хеш элемента выбирает регистр, а тот помнит самый редкий хеш (с самой длинной серией нулей).',
    sparse: (bytes) => `Разреженная форма: серии пустых регистров сжаты, всего ${bytes}.`,
    dense: (bytes) => `Плотная форма: по 6 бит на регистр, всегда ${bytes}.`,
    raised: (index, rank) => `Последний элемент поднял регистр ${index} до ${rank}.`,
    kept: (index, rank, held) =>
      `Последний элемент предложил ${rank} регистру ${index}, а там уже ${held}: ничего не изменилось.`,
    register: 'регистр',
  },
});

/** A canvas, since 16,384 elements would be slow. Its one colour suits both themes. */
function paint(canvas: Element | undefined, ranks: number[], used: number): void {
  const context = (canvas as HTMLCanvasElement | undefined)?.getContext('2d');
  if (!context) return;
  context.clearRect(0, 0, COLUMNS * PIXELS, ROWS * PIXELS);
  context.fillStyle = '#3d82e6';
  const margin = used < FEW ? PIXELS : 0;
  const highest = Math.max(...ranks);
  ranks.forEach((rank, index) => {
    if (rank === 0) return;
    context.globalAlpha = margin ? 1 : 0.35 + (0.65 * rank) / highest;
    const [x, y] = [(index % COLUMNS) * PIXELS, Math.floor(index / COLUMNS) * PIXELS];
    context.fillRect(x - margin, y - margin, PIXELS + 2 * margin, PIXELS + 2 * margin);
  });
}

export function hyperloglog({ dense, bytes, estimate, registers, offers }: HyperLogLogFigure): Drawing {
  const ranks = Array.from(registers, (digit) => digit.charCodeAt(0) - '0'.charCodeAt(0));
  const used = ranks.filter(Boolean).length;
  const last = offers.at(-1);
  const centre = last?.index ?? ranks.indexOf(Math.max(...ranks));
  const start = Math.max(0, Math.min(centre - (CLOSE_UP >> 1), ranks.length - CLOSE_UP));
  const lightOf = (index: number): Light => {
    const own = offers.filter((offer) => offer.index === index);
    return own.some((offer) => offer.raised) ? 'written' : own.length > 0 ? 'visited' : undefined;
  };
  const closeUp = ranks.slice(start, start + CLOSE_UP).map((rank, at) => ({ rank, index: start + at }));
  const summary = words().summary(formatCount(used), formatCount(ranks.length), formatCount(estimate));
  const form = (dense ? words().dense : words().sparse)(formatBytes(bytes));
  return {
    art: html`<p class="pic-title">${summary}</p>
      <div class="pic-registers">
        <canvas
          width=${COLUMNS * PIXELS}
          height=${ROWS * PIXELS}
          ${ref((canvas) => paint(canvas, ranks, used))}
        ></canvas>
        <svg aria-hidden="true" viewBox="0 0 ${COLUMNS} ${ROWS}">
          ${offers.map(
            ({ index }) =>
              svg`<circle data-lit=${lightOf(index)} cx=${(index % COLUMNS) + 0.5} cy=${Math.floor(index / COLUMNS) + 0.5} r="4" />`,
          )}
        </svg>
      </div>
      <div class="pic-close-up">
        <small>${words().register}</small>
        ${closeUp.map(({ rank, index }) => cell(rank, index, lightOf(index)))}
      </div>
      <small>${form}</small>`,
    happened: sentences(
      last &&
        (last.raised
          ? words().raised(last.index, last.rank)
          : words().kept(last.index, last.rank, ranks[last.index]!)),
    ),
    principle: words().rule,
    text: [
      summary,
      form,
      ...closeUp.map(({ rank, index }) => said(`${words().register} ${index}: ${rank}`, lightOf(index))),
    ],
  };
}
