import { html, nothing, type TemplateResult } from 'lit';

export function announceFile(event: Event): void {
  const input = event.target as HTMLInputElement;
  const [file] = input.files ?? [];
  if (file) input.dispatchEvent(new CustomEvent('open-file', { detail: file, bubbles: true }));
  // Otherwise choosing the same file again would not be a change.
  input.value = '';
}

function browse(event: Event): void {
  ((event.currentTarget as HTMLElement).nextElementSibling as HTMLInputElement).click();
}

/** A button that lets the user choose a file, which bubbles up as `open-file` to where dropped ones go. */
export const filePicker = (label: string, name?: string): TemplateResult =>
  html`<button aria-label=${name ?? nothing} @click=${browse}>${label}</button>
    <input type="file" hidden @change=${announceFile} />`;
