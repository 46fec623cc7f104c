import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import words from '#words/ui/exercise';
import { asksForCode, trialScript, variablesOf, type Exercise } from '../../core/exercise-format.js';
import type { CheckResult, Failure, Verdict } from '../../core/exercise.js';
import type { Story } from '../../core/program/story.js';
import { inert } from '../console-text.js';
import { storyList } from '../program/story-list.js';
import { View } from '../view.js';
import './exercise.css';
import { checkText, failureText, splitCode } from './verdict-text.js';

const MIN_ROWS = 3;

const withCode = (text: string): unknown[] =>
  splitCode(inert(text)).map((piece, place) => (place % 2 === 1 ? html`<code>${piece}</code>` : piece));

function checkItem(title: string, result: CheckResult | undefined, answer: string): TemplateResult {
  const mark = result && (result.failure ? 'unmet' : 'met');
  return html`<li class=${mark ?? ''}>
    ${mark ? html`<span class="visually-hidden">${words().marks[mark]}</span>` : nothing} ${withCode(title)}
    ${result?.failure ? explanation(result, answer) : nothing}
  </li>`;
}

const storyOf = (failure: Failure | null | undefined): Story | null =>
  failure?.reason === 'program' ? failure.story : null;

function programStory(story: Story | null, answer: string): unknown {
  return story?.entries.length
    ? html`<details open>
        <summary>${words().story}</summary>
        ${storyList(story, answer)}
      </details>`
    : nothing;
}

const explanation = (result: CheckResult, answer: string): TemplateResult => html`
  <p class="why">${withCode(checkText(result))}</p>
  ${programStory(storyOf(result.failure), answer)}
  <details ?hidden=${result.story.length === 0}>
    <summary>${words().story}</summary>
    <pre>${inert(result.story.join('\n'))}</pre>
    <p>${withCode(words().storyKey)}</p>
  </details>
`;

/**
 * An exercise: its answer box, checks, hint and solution. The host judges, and keeps what it wants kept:
 * it is told by the events `answer-change` (the detail is the text) and `solved`.
 */
@customElement('kv-exercise')
export class ExerciseView extends View {
  @property({ attribute: false }) exercise!: Exercise;
  @property({ attribute: false }) judge!: (answer: string, signal: AbortSignal) => Promise<Verdict>;
  /** If given, a button hands it the script that shows the answer at work in a fresh lab. */
  @property({ attribute: false }) tryOut: ((script: string) => void) | undefined;
  /** Null for the exercise's starting point, which follows the language. */
  @property({ attribute: false }) answer: string | null = null;
  @property({ attribute: false }) solved = false;
  @state() private judged: { answer: string; verdict: Verdict } | null = null;
  @state() private checking: AbortController | null = null;
  @state() private fault: string | null = null;
  /** What "Start again" took away. */
  @state() private discarded: string | null = null;

  get #text(): string {
    return this.answer ?? this.exercise.start;
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stop();
  }

  #change(answer: string | null, discarded: string | null = null): void {
    this.answer = answer;
    this.discarded = discarded;
    this.dispatchEvent(new CustomEvent('answer-change', { detail: answer }));
  }

  #stop(): void {
    this.checking?.abort();
    this.checking = null;
  }

  async #check(): Promise<void> {
    this.#stop();
    const answer = this.#text;
    const { signal } = (this.checking = new AbortController());
    this.fault = null;
    const outcome = await this.judge(answer, signal).catch((error: Error) => error);
    if (signal.aborted) return;
    this.checking = this.judged = null;
    if (!('passed' in outcome)) {
      this.fault = outcome.message;
      return;
    }
    this.judged = { answer, verdict: outcome };
    this.solved ||= outcome.passed;
    if (outcome.passed) this.dispatchEvent(new CustomEvent('solved'));
  }

  /** The button becomes Stop under the pointer, so the second click of a double click must not count. */
  #pressCheck({ detail: clicks }: MouseEvent): void {
    if (clicks > 1) return;
    if (this.checking) this.#stop();
    else void this.#check();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    void this.#check();
  }

  #status(): { text: string; tone?: 'met' | 'unmet' } {
    if (this.checking) return { text: words().checking };
    if (this.fault !== null) return { text: words().failed({ cause: this.fault }), tone: 'unmet' };
    if (!this.judged && this.solved) return { text: words().solvedEarlier, tone: 'met' };
    if (!this.judged) return { text: this.answer === null && this.#text ? words().firstAttempt : '' };
    if (this.judged.answer !== this.#text) return { text: words().changed };
    const { passed, refusal, checks } = this.judged.verdict;
    if (passed) return { text: words().solved, tone: 'met' };
    const met = checks.filter(({ failure }) => !failure).length;
    return {
      text: refusal ? failureText(refusal) : words().notYet({ met, all: checks.length }),
      tone: 'unmet',
    };
  }

  protected override render(): TemplateResult {
    const { setup, checks, hint, solution } = this.exercise;
    const variables = variablesOf(this.exercise).map((name) => `\`$${name}\``);
    const { text, tone = '' } = this.#status();
    return html`
      <div
        class="exercise ${asksForCode(this.exercise) ? 'of-code' : ''}"
        role="group"
        aria-label=${words().exercise}
      >
        ${
          setup
            ? html`<p class="caption">${words().given}</p>
                <pre>${inert(setup)}</pre>`
            : nothing
        }
        <label>
          <span class="caption">${words().answer}</span>
          <textarea
            rows=${Math.max(MIN_ROWS, this.#text.split('\n').length + 1)}
            spellcheck="false"
            autocapitalize="off"
            autocomplete="off"
            autocorrect="off"
            .value=${this.#text}
            @input=${(event: Event) => this.#change((event.target as HTMLTextAreaElement).value)}
            @keydown=${this.#onKey}
          ></textarea>
        </label>
        ${variables.length > 0 ? html`<p class="note">${withCode(words().variables({ names: variables.join(', ') }))}</p>` : nothing}
        ${this.#buttons()}
        <p class="verdict ${tone}" role="status">${withCode(text)}</p>
        <p class="caption">${words().conditions}</p>
        <ul>
          ${checks.map(({ title }, index) => checkItem(title, this.judged?.verdict.checks[index], this.judged?.answer ?? ''))}
        </ul>
        <details ?hidden=${!hint}>
          <summary>${words().hint}</summary>
          <p>${withCode(hint)}</p>
        </details>
        <details>
          <summary>${words().solution}</summary>
          <pre>${inert(solution)}</pre>
        </details>
      </div>
    `;
  }

  #buttons(): TemplateResult {
    const { checking, discarded, tryOut } = this;
    const untouched = discarded === null && this.answer === null;
    const story = storyOf(this.judged?.verdict.checks.find(({ failure }) => failure)?.failure);
    const hasTrial = !asksForCode(this.exercise) || story !== null;
    return html`<div class="buttons">
      <button class="primary" title=${checking ? nothing : words().checkHint} @click=${this.#pressCheck}>
        ${checking ? words().stop : words().check}
      </button>
      <button
        ?hidden=${!tryOut || !hasTrial}
        title=${words().tryOutHint}
        @click=${() => tryOut?.(story?.script ?? trialScript(this.exercise, this.#text))}
      >
        ${words().tryOut}
      </button>
      <button class="quiet" ?hidden=${untouched} @click=${() => this.#change(discarded, this.answer)}>
        ${discarded === null ? words().startAgain : words().bringBack}
      </button>
    </div>`;
  }
}
