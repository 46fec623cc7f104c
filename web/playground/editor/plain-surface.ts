import { html, nothing, type TemplateResult } from 'lit';
import { customElement, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import words from '#words/page/editor';
import { isProgram } from '../../core/program/source.js';
import type { Diagnostic } from '../../core/types.js';
import { colourScript } from '../../ui/colouring.js';
import { inert } from '../../ui/console-text.js';
import { diagnosticText } from '../../ui/diagnostic-text.js';
import { colourProgram } from '../../ui/program/js-colouring.js';
import { View } from '../../ui/view.js';
import type { Session } from '../../worker/session.js';
import type { LineRange } from '../../worker/tasks.js';
import type { Note } from './note.js';
import type { Draft, Surface, SurfaceEvents } from './surface.js';

const MAX_ROWS = 200;
const MAX_COLOURED_CHARACTERS = 10_000;

interface Row {
  line: number;
  kind: string;
  text: string;
}

/** A text area, with what Monaco would show beside the lines listed under it. */
@customElement('kv-plain-surface')
export class PlainSurface extends View implements Surface {
  /** Made here, not by the template, so that it holds its text from the first moment. */
  readonly area = Object.assign(document.createElement('textarea'), {
    spellcheck: false,
    autocapitalize: 'off',
  });
  @state() notes: readonly Note[] = [];
  @state() nextLine: number | null = null;
  @state() commands: Session['commands'] = [];
  @state() cursorLine = 1;
  @state() private diagnostics: readonly Diagnostic[] = [];
  #shownPlace = '';

  constructor(private readonly events: SurfaceEvents) {
    super();
    this.area.setAttribute('autocorrect', 'off');
    this.area.addEventListener('input', () => this.#edited());
    // Safari tells only the document of a text area's selection.
    document.addEventListener('selectionchange', () => this.#followCursor());
    this.area.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      if (event.shiftKey) events.runSelection();
      else events.run();
    });
  }

  get text(): string {
    return this.area.value;
  }

  show({ text }: Draft): void {
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    this.#textChanged();
  }

  replace(text: string): void {
    this.area.value = text;
    this.area.setSelectionRange(0, 0);
    this.#edited();
  }

  selectedLines(): LineRange {
    const { value, selectionStart, selectionEnd } = this.area;
    const lineAt = (offset: number): number => value.slice(0, offset).split('\n').length;
    return { first: lineAt(selectionStart), last: lineAt(Math.max(selectionStart, selectionEnd - 1)) };
  }

  showNotes(notes: readonly Note[]): void {
    this.notes = notes;
  }

  highlight(line: number | null): void {
    this.nextLine = line;
  }

  showDiagnostics(diagnostics: readonly Diagnostic[]): void {
    this.diagnostics = diagnostics;
  }

  #followCursor(): void {
    if (document.activeElement !== this.area) return;
    this.cursorLine = this.selectedLines().last;
    this.events.move();
  }

  #textChanged(): void {
    this.diagnostics = [];
    this.cursorLine = this.selectedLines().last;
  }

  #edited(): void {
    this.#textChanged();
    this.events.edit();
  }

  #rows(): Row[] {
    const rows: Row[] = [
      ...this.diagnostics.map((each) => ({
        line: each.line,
        kind: each.severity,
        text: diagnosticText(each),
      })),
      ...this.notes.map(({ line, kind, text, cost, conversion, isPreview }) => ({
        line,
        kind: isPreview ? `${kind} preview` : kind,
        text: [text, cost, conversion].filter(Boolean).join(' · '),
      })),
    ].sort((a, b) => a.line - b.line);
    const { nextLine } = this;
    if (nextLine !== null) {
      const place = rows.findLastIndex(({ line }) => line < nextLine) + 1;
      rows.splice(place, 0, { line: nextLine, kind: 'next', text: words().nextLine });
    }
    const middle = rows.findLastIndex(({ line }) => line <= this.#watchedLine);
    const first = Math.max(0, Math.min(middle - MAX_ROWS / 2, rows.length - MAX_ROWS));
    return rows.slice(first, first + MAX_ROWS);
  }

  /** The line whose row is kept in sight. */
  get #watchedLine(): number {
    return document.activeElement === this.area ? this.cursorLine : (this.nextLine ?? this.cursorLine);
  }

  #coloured(text: string): TemplateResult {
    const pieces = (isProgram(text) ? colourProgram(text) : colourScript(text, this.commands)).map(
      ({ text, colour }) => html`<span class="as-${colour}">${text}</span>`,
    );
    return html`<pre aria-hidden="true">${pieces}${'\n'}</pre>`;
  }

  protected override render(): TemplateResult {
    this.area.ariaLabel = words().script;
    this.area.placeholder = words().placeholder;
    const { text, commands } = this;
    // The copy must have the very characters of the text area, which `inert` would not leave it.
    const isColoured = text.length <= MAX_COLOURED_CHARACTERS && inert(text) === text;
    const rows = this.#rows();
    const lines = rows.length > 0 ? text.split('\n') : [];
    const row = ({ line, kind, text }: Row): TemplateResult => html`
      <li class="${kind} ${line === this.cursorLine ? 'at-cursor' : ''}" value=${line}>
        <code>${inert(lines[line - 1]?.slice(0, 80) ?? '')}</code> <samp>${text}</samp>
      </li>
    `;
    return html`<div class="text">
        ${guard([text, commands], () => (isColoured ? this.#coloured(text) : nothing))}${this.area}
      </div>
      ${
        rows.length > 0
          ? html`<ol tabindex="0" aria-label=${words().remarks}>
              ${rows.map(row)}
            </ol>`
          : nothing
      }`;
  }

  protected override updated(): void {
    const list = this.querySelector('ol');
    const row = [...this.querySelectorAll('li')].findLast(({ value }) => value <= this.#watchedLine);
    // Only for a new place: a running clock renews the rows while the reader scrolls through them.
    const place = `${this.#watchedLine} ${row?.value}`;
    if (!list || !row || place === this.#shownPlace) return;
    this.#shownPlace = place;
    list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
  }
}
