import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import type { Lesson, LessonPart } from '../../core/lesson.js';
import { messages } from '../../ui/language.js';
import '../../ui/timeline/timeline.js';
import { View } from '../../ui/view.js';
import type { Session } from '../../worker/session.js';
import type { Editor } from '../editor/editor.js';
import { findLesson, LESSON_IDS } from './catalog.js';
import { ExampleRunner } from './example-runner.js';
import { exampleBlock } from './example.js';
import './lessons.css';

const words = messages({
  en: {
    title: 'Lessons',
    chooser: 'Lesson',
    previous: 'Previous lesson',
    next: 'Next lesson',
    onward: (title: string) => `Next: ${title}`,
    restore: 'Restore the script',
    restoreHint: 'Put this lesson’s own script back in the editor',
    unknown: (id: string) => `There is no lesson “${id}”. Here is the first one.`,
    freePlay: 'Free play',
    freePlayText: [
      'An empty lab with a running clock. Type commands in the terminal, or write a script in the editor.',
      'Examples from articles run as they are, with their comments and prompts. These lines talk to the lab itself:',
    ],
    directives: ['moves the clock', 'switches to another client', 'runs a command many times'],
  },
  ru: {
    title: 'Уроки',
    chooser: 'Урок',
    previous: 'Предыдущий урок',
    next: 'Следующий урок',
    onward: (title: string) => `Дальше: ${title}`,
    restore: 'Вернуть скрипт урока',
    restoreHint: 'Снова поместить в редактор исходный скрипт этого урока',
    unknown: (id: string) => `Урока «${id}» нет, поэтому открыт первый.`,
    freePlay: 'Свободный режим',
    freePlayText: [
      'База пуста, часы идут. Вводите команды в терминале или пишите скрипт в редакторе.',
      'Примеры из статей можно вставлять как есть, с комментариями и приглашениями. А такие строки управляют самой лабораторией:',
    ],
    directives: ['переводит часы', 'переключает на другого клиента', 'повторяет команду'],
  },
});

const PARAMETER = 'lesson';
const FREE_PLAY = 'free-play';
const ENTRIES = [...LESSON_IDS, FREE_PLAY];
const DIRECTIVE_SAMPLES = [':advance 90s', ':client worker', ':repeat 1000 SADD numbers $i'];

const titleOf = (id: string): string => findLesson(id)?.title ?? words().freePlay;

/** The chooser and the open lesson, which decides what the editor holds and whether the clock runs. */
@customElement('kv-lessons')
export class Lessons extends View {
  @property({ attribute: false }) session!: Session;
  @property({ attribute: false }) editor!: Editor;
  @state() private openId = FREE_PLAY;
  /** What the address asked for, if there is no such lesson. */
  @state() private unknownId: string | null = null;
  #runner!: ExampleRunner;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#runner = new ExampleRunner(this.session, () => this.requestUpdate());
    this.whileConnected(this.#runner.follow());

    const asked = new URLSearchParams(location.search).get(PARAMETER);
    const known = asked !== null && ENTRIES.includes(asked);
    this.#show(known ? asked : (ENTRIES[0] ?? FREE_PLAY));
    this.unknownId = known ? null : asked;
  }

  #show(id: string): void {
    const lesson = findLesson(id);
    this.openId = id;
    this.session.setSpeed(lesson ? 0 : 1);
    this.editor.switchTo(id, lesson?.script ?? '');
  }

  #open(id: string): void {
    const address = new URL(location.href);
    address.searchParams.set(PARAMETER, id);
    history.replaceState(null, '', address);
    this.unknownId = null;
    this.#show(id);
    this.#runner.forget();
    void this.session.reset();
  }

  /** The button that was pressed goes away with its lesson, so the focus moves to the new one's text. */
  async #readOn(id: string): Promise<void> {
    this.#open(id);
    await this.updateComplete;
    this.querySelector('article')?.focus();
  }

  protected override render(): TemplateResult {
    const lesson = findLesson(this.openId);
    const index = ENTRIES.indexOf(this.openId);
    const option = (id: string, place: number): TemplateResult => html`
      <option value=${id} .selected=${place === index}>
        ${id === FREE_PLAY ? '' : `${place + 1}. `}${titleOf(id)}
      </option>
    `;
    return html`
      <div class="toolbar">
        <h2 class="pane-title">${words().title}</h2>
        <select aria-label=${words().chooser} @change=${this.#choose}>
          ${ENTRIES.map(option)}
        </select>
        ${this.#arrow('‹', words().previous, ENTRIES[index - 1])}
        ${this.#arrow('›', words().next, ENTRIES[index + 1])}
      </div>
      ${keyed(
        this.openId,
        html`<article tabindex="0" aria-labelledby="lesson-title">
          ${this.unknownId === null ? nothing : html`<p class="unknown" role="alert">${words().unknown(this.unknownId)}</p>`}
          <h2 id="lesson-title">${titleOf(this.openId)}</h2>
          ${lesson ? this.#lesson(lesson, ENTRIES[index + 1] ?? FREE_PLAY) : this.#freePlay()}
        </article>`,
      )}
    `;
  }

  #choose(event: Event): void {
    this.#open((event.target as HTMLSelectElement).value);
  }

  #arrow(sign: string, label: string, id: string | undefined): TemplateResult {
    return html`<button
      class="arrow"
      aria-label=${label}
      title=${label}
      aria-disabled=${!id}
      @click=${() => id && this.#open(id)}
    >
      ${sign}
    </button>`;
  }

  #lesson(lesson: Lesson, nextId: string): TemplateResult {
    return html`
      ${lesson.parts.map((part) => this.#part(part, lesson))}
      <div class="ending">
        <button @click=${() => this.#readOn(nextId)}>${words().onward(titleOf(nextId))}</button>
        <button class="quiet" title=${words().restoreHint} @click=${() => this.editor.load(lesson.script)}>
          ${words().restore}
        </button>
      </div>
    `;
  }

  #part(part: LessonPart, { examples }: Lesson): unknown {
    if (part.kind === 'prose') return unsafeHTML(part.html);
    if (part.kind === 'exercise' || part.kind === 'plot') return nothing;
    if (part.kind !== 'example')
      return html`<kv-timeline .session=${this.session} .timeline=${part}></kv-timeline>`;
    const runner = this.#runner;
    const index = examples.indexOf(part);
    return exampleBlock(part, {
      outcome: runner.outcomes[index],
      pending: runner.pending === index,
      run: () => void runner.run(examples, index),
    });
  }

  #freePlay(): TemplateResult {
    return html`
      ${words().freePlayText.map((paragraph) => html`<p>${paragraph}</p>`)}
      <dl>
        ${DIRECTIVE_SAMPLES.map(
          (sample, index) =>
            html`<dt><code>${sample}</code></dt>
              <dd>${words().directives[index]}</dd>`,
        )}
      </dl>
    `;
  }
}
