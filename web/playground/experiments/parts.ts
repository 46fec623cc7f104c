import { html, type TemplateResult } from 'lit';
import { language, messages } from '../../ui/language.js';

const units = messages({ en: ['µs', 'ms', 's'], ru: ['мкс', 'мс', 'с'] });

/** Two digits: an estimate has no more. */
export function formatMicros(micros: number): string {
  const rounded = Number(micros.toPrecision(2));
  const power = rounded < 1e3 ? 0 : rounded < 1e6 ? 1 : 2;
  const number = (rounded / 1000 ** power).toLocaleString(language(), { maximumSignificantDigits: 2 });
  return `${number}\u00a0${units()[power]}`;
}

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
