import { html, type TemplateResult } from 'lit';
import { messages } from '../../ui/language.js';

const heading = messages({ en: 'This example cannot be shown.', ru: 'Этот пример не удаётся показать.' });

/** The cause is for the page's author. */
export const fault = (cause: string): TemplateResult =>
  html`<p class="fault error">${heading()} <code lang="en">${cause}</code></p>`;
