import { html, type TemplateResult } from 'lit';
import type { Conversion } from '../core/types.js';
import { conversionText } from './conversion-text.js';
import { keyName } from './key-name.js';

/** The key, its two encodings and the cause. */
export function conversionLine(conversion: Conversion): TemplateResult {
  const { key, from, to, iteration } = conversion;
  const when = iteration === null ? '' : ` ($i\u00a0=\u00a0${iteration})`;
  return html`${keyName(key)} <code>${from} → ${to}</code>: ${conversionText(conversion)}${when}`;
}
