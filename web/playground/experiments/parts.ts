import { html, type TemplateResult } from 'lit';
import { formatMicros } from '../../ui/format.js';

export const estimate = (micros: number): string => `≈\u00a0${formatMicros(micros)}`;

/** A row of buttons of which one is pressed. */
export function choice<Value>(
  label: string,
  values: readonly Value[],
  chosen: Value,
  name: (value: Value) => string,
  choose: (value: Value) => void,
): TemplateResult {
  const button = (value: Value): TemplateResult =>
    html`<button aria-pressed=${value === chosen} @click=${() => value !== chosen && choose(value)}>
      ${name(value)}
    </button>`;
  return html`<div class="experiment-choice" role="group" aria-label=${label}>
    <span class="muted" aria-hidden="true">${label}</span>${values.map(button)}
  </div>`;
}
