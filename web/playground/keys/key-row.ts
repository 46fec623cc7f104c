import { html, nothing, type TemplateResult } from 'lit';
import { styleMap } from 'lit/directives/style-map.js';
import type { KeyInfo } from '../../core/types.js';
import { formatDuration } from '../../ui/format.js';
import { lengthText, memoryText } from '../../ui/key-facts.js';
import { keyName } from '../../ui/key-name.js';
import { messages } from '../../ui/language.js';

const words = messages({
  en: { expired: 'expired, not freed' },
  ru: { expired: 'истёк, но не удалён' },
});

function ttl({ expired, ttlMs }: KeyInfo, remaining: number): unknown {
  if (expired) return words().expired;
  if (ttlMs === null) return nothing;
  return html`
    <span class="visually-hidden">TTL</span>
    <span title="TTL">${formatDuration(ttlMs)}</span>
    <span class="ttl-bar"><span style=${styleMap({ width: `${remaining * 100}%` })}></span></span>
  `;
}

/** `remaining` is the share of its TTL that the key has left. */
export const keyCells = (key: KeyInfo, remaining: number): TemplateResult => html`
  <div role="gridcell" class="cell-name">${keyName(key.name)}</div>
  <div role="gridcell" class="cell-type">${key.type}</div>
  <div role="gridcell" class="cell-encoding">${key.encoding}</div>
  <div role="gridcell" class="cell-length">${lengthText(key)}</div>
  <div role="gridcell" class="cell-bytes">${memoryText(key.bytes)}</div>
  <div role="gridcell" class="cell-ttl">${ttl(key, remaining)}</div>
`;
