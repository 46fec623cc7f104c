import { html, type TemplateResult } from 'lit';
import type { KeyInfo } from '../core/types.js';
import { formatBytes } from './format.js';
import { formatCount, messages, plural } from './language.js';

type Forms = Parameters<typeof plural>[1];

const MEMBERS = { one: 'member', many: 'members' };
const RU_ELEMENTS = { one: 'элемент', few: 'элемента', many: 'элементов' };

const words = messages<{ units: Record<string, Forms>; length: string; memory: string }>({
  en: {
    units: {
      hash: { one: 'field', many: 'fields' },
      list: { one: 'element', many: 'elements' },
      set: MEMBERS,
      zset: MEMBERS,
      stream: { one: 'entry', many: 'entries' },
    },
    length: 'length',
    memory: 'Memory, modelled for a 64-bit server',
  },
  ru: {
    units: {
      hash: { one: 'поле', few: 'поля', many: 'полей' },
      list: RU_ELEMENTS,
      set: RU_ELEMENTS,
      zset: RU_ELEMENTS,
      stream: { one: 'запись', few: 'записи', many: 'записей' },
    },
    length: 'длина',
    memory: 'Память по модели 64-битного сервера',
  },
});

/** A string's length goes without 'bytes', which beside its memory would read as a second size. */
export function lengthText({ type, length }: Pick<KeyInfo, 'type' | 'length'>): string {
  const unit = words().units[type];
  return unit ? plural(length, unit) : `${words().length} ${formatCount(length)}`;
}

export const memoryText = (bytes: number): TemplateResult =>
  html`<span title="${words().memory}: ${formatCount(bytes)}">${formatBytes(bytes)}</span>`;
