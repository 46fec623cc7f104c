import words from '#words/page/editor';
import { isProgram } from '../../core/program/source.js';
import type { Step } from '../../core/types.js';
import type { NoPreview } from '../../worker/preview/previewer.js';
import type { Preview, PreviewRequest } from '../../worker/preview/protocol.js';
import type { Session } from '../../worker/session.js';
import type { LineRange } from '../../worker/tasks.js';
import { LivePreview } from './live-preview.js';
import type { Note } from './note.js';
import { bareNote, NoteWriter, notesAfter } from './notes.js';
import { Runner } from './runner.js';
import type { Surface } from './surface.js';
import { TextChange } from './text-change.js';

/** The terminal has the rest. */
const MAX_NOTES = 2000;
/** Longer than a person types. It would be sent to the worker again at each key. */
export const MAX_PREVIEWED_CHARACTERS = 1_000_000;

export interface AnswersHost {
  surface(): Surface;
  client(): string;
  changed(): void;
}

/** Why there is no preview of a text that has not been run. 'late': there soon will be. */
export type Excuse = NoPreview | 'too-long' | 'late';

/** What stands beside the editor's lines: the replies of its last run, or a preview of the next. */
export class Answers {
  readonly runner: Runner;
  /** The one that is shown. */
  preview: Preview | null = null;
  excuse: Excuse | null = null;
  readonly #live: LivePreview;
  #notes: Note[] = [];
  #writer = new NoteWriter(false);
  /** The text that the notes' lines are counted in. */
  #text: string;
  #cursorLine = 1;
  /** The text has been run since it last changed. */
  #hasRun = false;
  /** The reader has turned to this text. Until then, a lesson's script keeps its replies to itself. */
  #isWanted = false;
  #markedLine: number | null = null;

  constructor(
    session: Session,
    private readonly host: AnswersHost,
  ) {
    this.#text = host.surface().text;
    this.runner = new Runner(session, {
      script: () => host.surface().text,
      client: () => host.client(),
      begins: (lines) => this.#begin(lines),
      answered: (script, steps) => this.#add(script, steps),
      changed: () => this.#runnerChanged(),
    });
    this.#live = new LivePreview(session, {
      request: () => this.#request(),
      show: (result, request) => this.#show(result, request),
      late: () => this.#show('late'),
    });
  }

  get atCursor(): Preview['atCursor'] {
    return this.preview?.atCursor ?? null;
  }

  edited(): void {
    const { text } = this.host.surface();
    const change = new TextChange(this.#text, text);
    this.#text = text;
    this.#hasRun = false;
    this.#isWanted = true;
    this.runner.edited(change);
    this.host.surface().highlight((this.#markedLine = this.runner.next?.line ?? null), false);
    this.#notes = isProgram(text) ? [] : notesAfter(this.#notes, change);
    this.refresh();
    this.#draw();
  }

  cursorMoved(): void {
    const { cursorLine, text } = this.host.surface();
    // A surface may tell of the move before it tells of the edit that made it.
    if (cursorLine !== this.#cursorLine && text === this.#text) this.refresh();
  }

  labChanged(): void {
    if (this.#isDue) this.#live.followLab();
  }

  previewIf(isWanted: boolean): void {
    this.#isWanted = isWanted;
    this.refresh();
  }

  /** The text or the lab is another one. */
  forget(): void {
    this.#text = this.host.surface().text;
    this.#notes = [];
    this.#hasRun = false;
    this.runner.forgetStepping();
    this.#dropPreview();
    this.#runnerChanged();
  }

  refresh(): void {
    this.#cursorLine = this.host.surface().cursorLine;
    if (!this.#isDue) this.#dropPreview();
    else if (this.#text.length > MAX_PREVIEWED_CHARACTERS) this.#dropPreview('too-long');
    else this.#live.update();
  }

  get #isDue(): boolean {
    return this.#isWanted && !this.#hasRun && /\S/.test(this.#text) && !isProgram(this.#text);
  }

  #request(): PreviewRequest | null {
    const upcoming = this.#isDue && this.#text.length <= MAX_PREVIEWED_CHARACTERS && this.runner.upcoming;
    return upcoming ? { ...upcoming, line: this.#cursorLine } : null;
  }

  #dropPreview(excuse: Excuse | null = null): void {
    this.#live.stop();
    this.#show(excuse);
  }

  #show(result: Preview | Excuse | null, request?: PreviewRequest): void {
    const real = this.#notes.filter(({ isPreview }) => !isPreview);
    if (typeof result === 'string' || !result || !request) {
      [this.preview, this.excuse, this.#notes] = [null, typeof result === 'string' ? result : null, real];
      return this.#draw();
    }
    const { steps, stop } = result;
    [this.preview, this.excuse] = [result, null];
    this.#notes = [
      ...real.filter(({ statement }) => statement.first < (this.runner.next?.line ?? 1)),
      ...new NoteWriter(true).notesFor(request.script, steps),
      ...(stop?.line ? [bareNote(stop.line, 'stop', words().stopsHere, true)] : []),
    ];
    this.#draw();
  }

  #begin({ first, last }: LineRange): void {
    this.#hasRun = true;
    this.#writer = new NoteWriter(false);
    this.#notes = this.#notes.filter(({ statement }) => statement.last < first || statement.first > last);
    this.#dropPreview();
  }

  #add(script: string, steps: readonly Step[]): void {
    const room = MAX_NOTES - this.#notes.length;
    if (room <= 0 || steps.length === 0) return;
    this.#notes = [...this.#notes, ...this.#writer.notesFor(script, steps.slice(0, room))];
    this.#draw();
  }

  #runnerChanged(): void {
    const line = this.runner.next?.line ?? null;
    if (line !== this.#markedLine) this.host.surface().highlight((this.#markedLine = line));
    if (this.#isDue && this.runner.state === 'idle') this.refresh();
    this.host.changed();
  }

  #draw(): void {
    this.host.surface().showNotes(this.#notes);
    this.host.changed();
  }
}
