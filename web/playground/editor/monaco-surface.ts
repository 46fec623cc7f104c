import words from '#words/page/editor';
import { isProgram } from '../../core/program/source.js';
import type { Diagnostic } from '../../core/types.js';
import { diagnosticText } from '../../ui/diagnostic-text.js';
import { onLanguageChange } from '../../ui/language.js';
import type { Session } from '../../worker/session.js';
import type { LineRange } from '../../worker/tasks.js';
import { LANGUAGE, registerLanguage } from './monaco-language.js';
import { followPageTheme } from './monaco-theme.js';
import { MonacoNotes } from './monaco-notes.js';
import { editor, KeyCode, KeyMod, MarkerSeverity, Range } from './monaco.js';
import type { Note } from './note.js';
import type { Draft, Surface, SurfaceEvents } from './surface.js';

const MAX_MARKERS = 500;

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  model: null,
  automaticLayout: true,
  fontSize: 13,
  lineHeight: 21,
  lineNumbersMinChars: 3,
  padding: { top: 8, bottom: 8 },
  minimap: { enabled: false },
  folding: false,
  renderFinalNewline: 'on',
  guides: { indentation: false },
  overviewRulerBorder: false,
  hideCursorInOverviewRuler: true,
  scrollBeyondLastLine: false,
  wordWrap: 'on',
  wrappingIndent: 'indent',
  // Only between words: by default a line also breaks inside `O(1)` and `user:42`.
  wordWrapBreakBeforeCharacters: '',
  wordWrapBreakAfterCharacters: ' \t',
  scrollbar: { verticalScrollbarSize: 10, useShadows: false },
  fixedOverflowWidgets: true,
  maxTokenizationLineLength: 5000,
  // A real text area, which every input method and assistive tool knows.
  editContext: false,
  // Scripts have no indentation, so Tab is free to leave the editor; it still accepts a suggestion.
  tabFocusMode: true,
  // What is typed or pasted stays exactly as it is.
  acceptSuggestionOnEnter: 'off',
  acceptSuggestionOnCommitCharacter: false,
  autoClosingBrackets: 'never',
  autoClosingQuotes: 'never',
  autoSurround: 'never',
  autoIndent: 'none',
  trimAutoWhitespace: false,
  wordBasedSuggestions: 'off',
  quickSuggestions: { other: 'on', strings: 'on', comments: 'off' },
};

/** One model for each draft, so that each keeps its own undo history. */
export class MonacoSurface implements Surface {
  readonly #editor: editor.IStandaloneCodeEditor;
  readonly #models = new Map<Draft, editor.ITextModel>();
  readonly #highlight: editor.IEditorDecorationsCollection;
  #model!: editor.ITextModel;
  #notes: MonacoNotes | undefined;
  #javascript: Promise<void> | undefined;

  constructor(
    host: HTMLElement,
    private readonly session: Session,
    events: SurfaceEvents,
  ) {
    registerLanguage(session);
    followPageTheme(host);
    this.#editor = editor.create(host, {
      ...OPTIONS,
      cursorBlinking: matchMedia('(prefers-reduced-motion: reduce)').matches ? 'solid' : 'blink',
      fontFamily: getComputedStyle(host).getPropertyValue('--mono'),
    });
    this.#highlight = this.#editor.createDecorationsCollection();
    this.#editor.addCommand(KeyMod.CtrlCmd | KeyCode.Enter, events.run);
    this.#editor.addCommand(KeyMod.CtrlCmd | KeyMod.Shift | KeyCode.Enter, events.runSelection);
    this.#editor.onDidChangeModelContent(events.edit);
    this.#editor.onDidChangeCursorPosition(events.move);
    this.#editor.onDidChangeModelContent(() => this.#label());
    this.#editor.onDidChangeModelContent(() => void this.#followLanguage());
    onLanguageChange(() => this.#label());
  }

  /** Left to itself, Monaco keeps its placeholder over the text of a model that replaces an empty one. */
  #label(): void {
    const placeholder = this.#editor.getModel()?.getValueLength() ? '' : words().placeholder;
    this.#editor.updateOptions({ ariaLabel: words().script, placeholder });
  }

  get #isCursorInSight(): boolean {
    const cursor = this.#editor.getPosition();
    return cursor !== null && this.#editor.getVisibleRanges().some((range) => range.containsPosition(cursor));
  }

  get text(): string {
    return this.#model.getValue(editor.EndOfLinePreference.LF);
  }

  get cursorLine(): number {
    return this.#editor.getPosition()?.lineNumber ?? 1;
  }

  show(draft: Draft): void {
    this.showNotes([]);
    this.#model = this.#models.get(draft) ?? editor.createModel(draft.text, LANGUAGE);
    this.#models.set(draft, this.#model);
    this.#notes = new MonacoNotes(this.#model);
    this.#editor.setModel(this.#model);
    this.#label();
    void this.#followLanguage();
  }

  /** JavaScript's support is fetched when a text first becomes a program. Without it, that is plain text. */
  async #followLanguage(): Promise<void> {
    if (isProgram(this.text)) {
      this.#javascript ??= import('./monaco-javascript.js').then(
        ({ registerJavaScript }) => registerJavaScript(this.session.commands),
        console.error,
      );
      await this.#javascript;
    }
    const language = isProgram(this.text) ? 'javascript' : LANGUAGE;
    if (this.#model.getLanguageId() !== language) editor.setModelLanguage(this.#model, language);
    this.#editor.updateOptions({ autoIndent: language === LANGUAGE ? 'none' : 'keep' });
  }

  replace(text: string): void {
    this.#editor.pushUndoStop();
    this.#editor.executeEdits('load', [{ range: this.#model.getFullModelRange(), text }]);
    this.#editor.pushUndoStop();
    this.select(0, 0, false);
  }

  /** The ends are offsets in the text. */
  select(start: number, end: number, focus: boolean): void {
    const range = Range.fromPositions(this.#model.getPositionAt(start), this.#model.getPositionAt(end));
    this.#editor.setSelection(range);
    this.#editor.revealRange(range);
    if (focus) this.#editor.focus();
  }

  selectedLines(): LineRange {
    const {
      startLineNumber: first,
      endLineNumber: last,
      endColumn,
    } = this.#editor.getSelection() ?? new Range(1, 1, 1, 1);
    return { first, last: endColumn === 1 && last > first ? last - 1 : last };
  }

  showNotes(notes: readonly Note[]): void {
    const follows = this.#editor.hasTextFocus() && this.#isCursorInSight;
    this.#notes?.show(notes, this.cursorLine);
    // Replies that wrap push the lines under them down.
    const cursor = this.#editor.getPosition();
    if (follows && cursor && !this.#isCursorInSight) this.#editor.revealPosition(cursor);
  }

  highlight(line: number | null, reveals = true): void {
    if (line === null) return this.#highlight.clear();
    const options = {
      isWholeLine: true,
      className: 'next-line',
      linesDecorationsClassName: 'next-line-arrow',
    };
    this.#highlight.set([{ range: new Range(line, 1, line, 1), options }]);
    if (reveals) this.#editor.revealLineInCenterIfOutsideViewport(line);
  }

  showDiagnostics(diagnostics: readonly Diagnostic[]): void {
    const markers = diagnostics.slice(0, MAX_MARKERS).map((diagnostic) => ({
      startLineNumber: diagnostic.line,
      endLineNumber: diagnostic.line,
      startColumn: diagnostic.column,
      endColumn: diagnostic.endColumn,
      severity: diagnostic.severity === 'error' ? MarkerSeverity.Error : MarkerSeverity.Warning,
      message: diagnosticText(diagnostic),
    }));
    editor.setModelMarkers(this.#model, LANGUAGE, markers);
  }
}
