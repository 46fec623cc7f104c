import { html } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import words from '#words/widget/course';
import type { Lesson, LessonPart } from '../../core/lesson.js';
import { language, type Language } from '../../ui/language.js';
import { View } from '../../ui/view.js';
import { Lazy } from '../lazy.js';
import { playgroundAddress } from '../playground-link.js';
import type { Options } from '../script-view.js';
import { fault } from './fault.js';

let lastSession = 0;

/** The lesson's title is an <h2> of the page, so its own headings go one level down. */
const underTitle = (prose: string): string =>
  prose.replace(/(?<=<\/?h)[2-5]\b/g, (level) => String(Number(level) + 1));

/** A lesson names the playground's panes in bold. An example gets the panels that stand for those named next to it. */
function panelsNamedAround(parts: LessonPart[], index: number): string[] {
  const prose = [parts[index - 1], parts[index + 1]]
    .map((part) => (part?.kind === 'prose' ? part.html : ''))
    .join('');
  return Object.entries(words().panes).flatMap(([panel, name]) =>
    prose.includes(`<strong>${name}</strong>`) ? panel : [],
  );
}

/** The build has parsed the lessons, which spares the widget a Markdown parser. */
async function fetchLesson(name: string, code: Language): Promise<Lesson> {
  const playground = playgroundAddress();
  if (!playground)
    throw new Error('A lesson comes from the playground: name one in <meta name="kvlab-playground">.');
  const response = await fetch(new URL(`lessons/${encodeURIComponent(name)}.${code}.json`, playground));
  if (!response.ok)
    throw new Error(`There is no lesson "${name}" at ${response.url}: HTTP ${response.status}`);
  return (await response.json()) as Lesson;
}

/** A lesson of the course. Its examples are one session. */
@customElement('kvlab-lesson')
export class LessonView extends View {
  name = '';
  @property({ attribute: false }) options!: Options;
  @state() private lesson: Lesson | Error | null = null;
  /** With a line break, which an author's name for a session would not have. */
  readonly #session = `lesson\n${++lastSession}`;
  readonly #figures = new Lazy(this, () => import('./figure.js'));
  readonly #programs = new Lazy(this, () => import('./program.js'));
  #language: Language | undefined;

  get #id(): string {
    return this.name.trim().toLowerCase();
  }

  protected override willUpdate(): void {
    if (this.#language !== language()) void this.#load((this.#language = language()));
  }

  async #load(code: Language): Promise<void> {
    const lesson = await fetchLesson(this.#id, code).catch((error: Error) => error);
    if (code === this.#language) this.lesson = lesson;
  }

  protected override render(): unknown {
    const { lesson } = this;
    if (!lesson) return html`<slot></slot>`;
    if (lesson instanceof Error) return fault(lesson.message);
    return html`<h2>${lesson.title}</h2>
      ${lesson.parts.map((...place) => this.#part(...place))}
      <p class="prose"><a href="?lesson=${encodeURIComponent(this.#id)}">${words().inPlayground}</a></p>`;
  }

  /** The prose's links lead to other lessons, by addresses that are relative to the playground. */
  protected override updated(): void {
    const playground = playgroundAddress();
    for (const link of this.querySelectorAll<HTMLAnchorElement>('.prose a[href^="?"]')) {
      const address = new URL(link.getAttribute('href')!, playground ?? location.href);
      address.searchParams.set('lang', language());
      Object.assign(link, { href: address, target: '_blank' });
    }
  }

  #part(part: LessonPart, index: number, parts: LessonPart[]): unknown {
    switch (part.kind) {
      case 'prose':
        return html`<div class="prose">${unsafeHTML(underTitle(part.html))}</div>`;
      case 'example': {
        const text = part.exchanges.map(({ input, output }) => `> ${input}\n${output}`).join('\n');
        const options = { ...this.options, mentionedPanels: panelsNamedAround(parts, index) };
        return keyed(
          text,
          html`<kvlab-script
            .text=${text}
            .session=${this.#session}
            .isInLesson=${true}
            .options=${options}
          ></kvlab-script>`,
        );
      }
      case 'program':
        return this.#programs.show(() =>
          keyed(
            part,
            html`<kvlab-program
              .source=${part.source}
              .options=${{ ...this.options, autorun: false }}
            ></kvlab-program>`,
          ),
        );
      case 'exercise':
        return html`<kvlab-task .source=${part} .options=${this.options}></kvlab-task>`;
      default:
        return this.#figures.show(() =>
          keyed(part, html`<kvlab-figure .source=${part} .session=${this.#session}></kvlab-figure>`),
        );
    }
  }
}
