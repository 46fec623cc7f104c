import type { Diagnostic } from '../../core/types.js';
import type { Note } from './notes.js';

/** Lines count from 1, and both ends are included. */
export interface LineRange {
  first: number;
  last: number;
}

/** A text that is kept while another is in the editor: a lesson's script with its edits, or free play's. */
export interface Draft {
  readonly name: string;
  readonly initial: string;
  text: string;
}

export interface SurfaceEvents {
  /** The text has changed, other than by `show`. */
  edit: () => void;
  run: () => void;
  runSelection: () => void;
}

/** Where the script is typed: a text area, or Monaco. */
export interface Surface {
  /** With LF line ends. */
  readonly text: string;
  show(draft: Draft): void;
  replace(text: string): void;
  /** The lines that the selection touches, or the cursor's. */
  selectedLines(): LineRange;
  addNotes(notes: readonly Note[]): void;
  /** All of them, unless a range is given. */
  clearNotes(lines?: LineRange): void;
  highlight(line: number | null): void;
  showDiagnostics(diagnostics: readonly Diagnostic[]): void;
}
