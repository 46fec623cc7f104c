import { html, nothing, type TemplateResult } from 'lit';
import { customElement, property } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { until } from 'lit/directives/until.js';
import words from '#words/ui/program';
import type { ProgramExploration } from '../../core/program/result.js';
import type { Story } from '../../core/program/story.js';
import { inert } from '../console-text.js';
import { download } from '../download.js';
import { formatCount, language } from '../language.js';
import { shareFragment } from '../share-link.js';
import { View } from '../view.js';
import { cleanText, withLine } from './failure-text.js';
import { figures } from './figures.js';
import './outcome.css';
import type { Incidents, ProgramOutcome, ProgramSession } from './program-session.js';
import { storyList } from './story-list.js';

const MOST_OUTPUT_LINES = 200;
const INCIDENTS: (keyof Incidents)[] = ['deaths', 'lostReplies', 'failovers'];
/** A run that is shorter has no room for an outage. */
const LEAST_LOAD_MS = 3000;
/** A story with one of these may hold a password, which no link carries unasked. */
const SECRET = /\b(auth2?|requirepass|masterauth|setuser)\b/i;

/** What has come of a program: its verdict, output, measures and story. */
@customElement('kv-program-outcome')
export class ProgramOutcomeView extends View {
  @property({ attribute: false }) programs!: ProgramSession;
  /** Where a story's link leads; null for no link. */
  @property({ attribute: false }) playground: URL | null = null;

  override connectedCallback(): void {
    super.connectedCallback();
    this.whileConnected(this.programs.onChange(() => this.requestUpdate()));
  }

  protected override render(): TemplateResult {
    const { task, outcome } = this.programs;
    const progress =
      task?.fraction === null
        ? html`<progress aria-label=${words().running}></progress>`
        : html`<progress aria-label=${words().running} value=${task?.fraction ?? 0}></progress>`;
    return html`<div role="status">
        ${task ? html`<p class="working">${words().running} ${progress}</p>` : outcome ? this.#verdict(outcome) : nothing}
      </div>
      ${guard([outcome, language(), task === null], () => (outcome && !task ? this.#details(outcome) : nothing))}`;
  }

  #verdict(outcome: ProgramOutcome): TemplateResult {
    const say = (tone: string, text: string, note = ''): TemplateResult =>
      html`<p class="verdict ${tone}">${inert(text)}</p>
        ${note ? html`<p class="muted">${note}</p>` : nothing}`;
    if (outcome.kind === 'fault') return say('bad', words().fault({ cause: outcome.message }));
    if (outcome.kind === 'exploration') {
      const { found, tried } = outcome.result;
      return found
        ? say(
            'bad',
            withLine(found.failure),
            words().found({ count: formatCount(tried), seed: String(found.seed) }),
          )
        : say('good', cleanText(outcome.result));
    }
    const { failure, commands, elapsedMs } = outcome.result;
    const extent = words().extent({
      commands,
      ms: formatCount(Number(elapsedMs.toFixed(elapsedMs < 100 ? 1 : 0))),
    });
    return failure ? say('bad', withLine(failure), extent) : say('good', words().ended, extent);
  }

  #details(outcome: ProgramOutcome): unknown {
    if (outcome.kind === 'fault') return nothing;
    if (outcome.kind === 'exploration') return this.#exploration(outcome.result, outcome.source);
    const { result, source, request } = outcome;
    const { output, omittedOutput, story, elapsedMs, measures, failure } = result;
    const omitted = omittedOutput + Math.max(output.length - MOST_OUTPUT_LINES, 0);
    const lines = [
      ...output.slice(0, MOST_OUTPUT_LINES),
      ...(omitted > 0 ? [`… (+${formatCount(omitted)})`] : []),
    ];
    const outage = request.outage
      ? undefined
      : { fromMs: Math.round(elapsedMs / 3), toMs: Math.round(elapsedMs / 2) };
    const plug = html`<p>
      <button
        title=${outage ? words().pullHint : nothing}
        @click=${() => this.programs.run(source, { ...request, outage })}
      >
        ${outage ? words().pull : words().plugIn}
      </button>
    </p>`;
    return html`${lines.length > 0 ? html`<pre class="output">${inert(lines.join('\n'))}</pre>` : nothing}
    ${measures.length > 0 && elapsedMs >= LEAST_LOAD_MS ? plug : nothing} ${figures(result)}
    ${
      story?.entries.length
        ? html`<details ?open=${failure !== null}>
            <summary>${words().story}</summary>
            ${this.#story(story, source)}
          </details>`
        : nothing
    }
    ${story ? nothing : html`<p class="muted note">${words().tooLong}</p>`}`;
  }

  #exploration({ found }: ProgramExploration, source: string): unknown {
    const { programs } = this;
    const toggle = (name: keyof Incidents, { target }: Event): void => {
      const others = INCIDENTS.filter((each) =>
        each === name ? (target as HTMLInputElement).checked : programs.incidents[each],
      );
      programs.incidents = Object.fromEntries(others.map((each) => [each, true]));
      programs.explore(source);
    };
    const switches = INCIDENTS.map(
      (name) =>
        html`<label
          ><input
            type="checkbox"
            .checked=${programs.incidents[name] ?? false}
            @change=${(event: Event) => toggle(name, event)}
          />${words().incidents[name]}</label
        >`,
    );
    return html`${found?.story?.entries.length ? this.#story(found.story, source) : nothing}
      <div class="incidents" role="group" aria-label=${words().alsoTry}>
        <span class="muted">${words().alsoTry}</span>${switches}
      </div>`;
  }

  #story(story: Story, source: string): TemplateResult {
    const { playground } = this;
    const link = async (address: URL): Promise<unknown> => {
      const fragment = await shareFragment({ script: story.script }).catch(() => null);
      return fragment
        ? html`<a href=${new URL(fragment, address).href} target="_blank" rel="noopener">${words().link}</a>`
        : nothing;
    };
    return html`${storyList(story, source)}
      <p class="keep">
        <button @click=${() => download(story.script, 'story.redis')}>${words().save}</button>
        ${playground && !SECRET.test(story.script) ? until(link(playground)) : nothing}
      </p>`;
  }
}
