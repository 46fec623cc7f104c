/** Listpack and intset: one block of labelled bytes. */
import { html, nothing, type TemplateResult } from 'lit';
import type { IntsetFigure, ListpackEntry, ListpackFigure } from '../../core/picture-types.js';
import { formatBytes, formatDuration } from '../format.js';
import { formatCount, messages, plural } from '../language.js';
import {
  cell,
  common,
  countLit,
  faintest,
  hexBytes,
  isGap,
  removalCell,
  said,
  sentences,
  userText,
  withGaps,
  type Drawing,
  type Gap,
} from './parts.js';

const words = messages({
  en: {
    roles: { hash: ['field', 'value', 'TTL'], zset: ['member', 'score'], set: ['member'], list: [''] },
    noTtl: 'no TTL',
    expired: 'expired',
    end: 'end',
    more: (count: number) => `${formatCount(count)} more`,
    listpack: (entries: string, bytes: string) => `A listpack of ${entries} in ${bytes}.`,
    listpackRule:
      'Entries lie end to end in one block, each as tag, data and its own size. There is no index: finding one means walking past the others.',
    walked: (count: number, total: number) => `Touched ${formatCount(count)} of ${common().entries(total)}.`,
    wrote: (count: number) => `Wrote ${common().entries(count)}.`,
    cut: (bytes: number) => `Cut out ${common().bytes(bytes)} and closed the gap.`,
    width: (bytes: number) => `${common().bytes(bytes)} each`,
    integers: (count: number) => plural(count, { one: 'integer', many: 'integers' }),
    intset: (integers: string, width: string) => `An intset of ${integers}, ${width}.`,
    intsetRule: 'Integers of one width, sorted, in one block: a lookup halves the range at each step.',
    probe: (step: number) => `step ${step}`,
    probed: (count: number) => `The binary search took ${plural(count, { one: 'step', many: 'steps' })}.`,
    widened: 'The new integer did not fit, so all were widened.',
  },
  ru: {
    roles: { hash: ['поле', 'значение', 'TTL'], zset: ['элемент', 'счёт'], set: ['элемент'], list: [''] },
    noTtl: 'без TTL',
    expired: 'истекло',
    end: 'конец',
    more: (count) => `ещё ${formatCount(count)}`,
    listpack: (entries, bytes) => `Listpack: ${entries}, ${bytes}.`,
    listpackRule:
      'Записи лежат подряд в одном блоке: у каждой тег, данные и собственный размер. Индекса нет: чтобы найти запись, нужно пройти предыдущие.',
    walked: (count, total) => `Затронуто записей: ${formatCount(count)} из ${formatCount(total)}.`,
    wrote: (count) => `Записано: ${formatCount(count)}.`,
    cut: (bytes) => `Вырезано байт: ${formatCount(bytes)}, остальное сдвинуто.`,
    width: (bytes) => `по ${common().bytes(bytes)}`,
    integers: (count) => plural(count, { one: 'число', few: 'числа', many: 'чисел' }),
    intset: (integers, width) => `Intset: ${integers}, ${width}.`,
    intsetRule:
      'Целые одной ширины лежат по порядку в одном блоке: каждый шаг поиска делит диапазон пополам.',
    probe: (step) => `шаг ${step}`,
    probed: (count) => `Двоичный поиск занял ${plural(count, { one: 'шаг', few: 'шага', many: 'шагов' })}.`,
    widened: 'Новое число не поместилось, поэтому расширены все.',
  },
});

function roleOf({ of, stride }: ListpackFigure, { index, text }: ListpackEntry, now: number): string {
  const role = words().roles[of][index % stride] || `[${index}]`;
  if (index % stride < 2) return role;
  const deadline = Number(text);
  if (deadline === 0) return words().noTtl;
  return deadline < now ? words().expired : `${role} ${formatDuration(deadline - now)}`;
}

export function listpack(figure: ListpackFigure, now: number): Drawing {
  const { count, bytes, header, lights, lightsFrom, removals } = figure;
  const items = withGaps(figure.entries, count);
  const cutAt = (offset: number): TemplateResult[] =>
    removals.filter(({ at }) => at === offset).map((cut) => removalCell(`−${formatBytes(cut.count)}`));
  const gapLight = ({ from, to }: Gap) =>
    from >= lightsFrom && to <= lightsFrom + lights.length
      ? faintest(lights.slice(from - lightsFrom, to - lightsFrom))
      : undefined;
  const entry = (item: ListpackEntry): TemplateResult => {
    const role = roleOf(figure, item, now);
    const head = hexBytes(item.head);
    const data = item.integer
      ? html`<span class="pic-integer">${head}= ${item.text}</span>`
      : userText(item.text);
    const content = html`${item.integer ? nothing : head}${data}${hexBytes(item.back)}`;
    return html`${cutAt(item.offset)}${cell(content, role, item.lit, role === words().expired ? 'pic-ghost' : '')}`;
  };
  // An element's entries stay on one line where they fit.
  const element = (item: ListpackEntry, at: number): unknown =>
    item.index % figure.stride === 0
      ? html`<span class="pic-group"
          >${(items.slice(at, at + figure.stride) as ListpackEntry[]).map(entry)}</span
        >`
      : nothing;
  const touched = countLit(lights, 'visited', 'found', 'written');
  const written = countLit(lights, 'written');
  const cut = removals.reduce((sum, removal) => sum + removal.count, 0);
  return {
    art: html`<div class="pic-bytes">
      <span class="pic-group">
        ${cell(hexBytes(header.slice(0, 8)), common().bytes(bytes), undefined, 'pic-frame')}
        ${cell(hexBytes(header.slice(8)), common().entries(count), undefined, 'pic-frame')}
      </span>
      ${items.map((item, at) =>
        isGap(item)
          ? cell('⋯', words().more(item.to - item.from), gapLight(item), 'pic-gap')
          : element(item, at),
      )}
      ${cutAt(bytes - 1)} ${cell(hexBytes('ff'), words().end, undefined, 'pic-frame')}
    </div>`,
    happened: sentences(
      touched > written && words().walked(touched, count),
      written > 0 && words().wrote(written),
      cut > 0 && words().cut(cut),
    ),
    principle: words().listpackRule,
    text: [
      words().listpack(common().entries(count), common().bytes(bytes)),
      ...items.map((item) =>
        isGap(item)
          ? said(words().more(item.to - item.from), gapLight(item))
          : said(`${roleOf(figure, item, now)} ${item.text}, ${common().bytes(item.bytes)}`, item.lit),
      ),
    ],
  };
}

export function intset({ count, width, header, probes, widened, removals, entries }: IntsetFigure): Drawing {
  const items = withGaps(entries, count);
  const cutAt = (index: number): unknown =>
    removals.some(({ at }) => at === index) ? removalCell(common().removed) : nothing;
  return {
    art: html`<div class="pic-bytes">
      <span class="pic-group">
        ${cell(hexBytes(header.slice(0, 8)), words().width(width), undefined, 'pic-frame')}
        ${cell(hexBytes(header.slice(8)), words().integers(count), undefined, 'pic-frame')}
      </span>
      ${items.map((item) =>
        isGap(item)
          ? cell('⋯', words().more(item.to - item.from), undefined, 'pic-gap')
          : html`${cutAt(item.index)}${cell(
              html`<span class="pic-integer">${hexBytes(item.hex)}= ${item.text}</span>`,
              item.probe ? html`<b>${words().probe(item.probe)}</b>` : `[${item.index}]`,
              item.lit,
            )}`,
      )}
      ${cutAt(count)}
    </div>`,
    happened: sentences(widened && words().widened, probes > 0 && words().probed(probes)),
    principle: words().intsetRule,
    text: [
      words().intset(words().integers(count), words().width(width)),
      ...items.map((item) =>
        isGap(item)
          ? words().more(item.to - item.from)
          : said(
              `[${item.index}] ${item.text}${item.probe ? `, ${words().probe(item.probe)}` : ''}`,
              item.lit,
            ),
      ),
    ],
  };
}
