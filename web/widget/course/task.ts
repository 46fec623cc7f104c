import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { asksForCode, type Exercise } from '../../core/exercise-format.js';
import type { Verdict } from '../../core/exercise.js';
import '../../ui/exercise/exercise.js';
import { Progress } from '../../ui/exercise/progress.js';
import { View } from '../../ui/view.js';
import { task, warmUp } from '../engine/link.js';
import { launchProgram } from '../engine/programs.js';
import type { Options } from '../script-view.js';
import { fault } from './fault.js';

/** Apart from the playground's, which may be on the same origin. */
const progress = new Progress(() => localStorage, 'kvlab-widget-progress');

/** An exercise has no name, so it is known by its commands, on any page of the site. */
const idOf = ({ setup, start, solution }: Exercise): string => JSON.stringify([setup, start, solution]);

/** An exercise, given as its text or ready parsed. A trial of the answer runs under it, in a lab of its own. */
@customElement('kvlab-task')
export class Task extends View {
  @property({ attribute: false }) source!: string | Exercise;
  @property({ attribute: false }) options!: Options;
  /** A new object for each trial, so that each has a fresh lab. */
  @state() private trial: { script: string } | null = null;
  /** The exercise, or a message that says why it cannot be shown. Null until the engine has read it. */
  @state() private exercise: Exercise | string | null = null;

  override connectedCallback(): void {
    super.connectedCallback();
    warmUp();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('source')) void this.#read(this.source);
  }

  async #read(source: string | Exercise): Promise<void> {
    this.exercise =
      typeof source === 'string'
        ? await task('readExercise', [source]).catch((error: Error) => error.message)
        : source;
  }

  protected override render(): unknown {
    const [exercise, trial] = [this.exercise, this.trial];
    if (exercise === null) return html`<slot></slot>`;
    if (typeof exercise === 'string') return fault(exercise);
    const judge = (answer: string, signal: AbortSignal): Promise<Verdict> =>
      asksForCode(exercise)
        ? launchProgram('judge', [exercise, answer], signal)
        : task('exercise', [exercise, answer], signal);
    const options = { ...this.options, autorun: true, readonly: true };
    const id = idOf(exercise);
    const { answer, solved } = progress.workOn(id);
    return html`<kv-exercise
        part="exercise"
        .exercise=${exercise}
        .judge=${judge}
        .answer=${answer}
        .solved=${solved}
        @answer-change=${({ detail }: CustomEvent<string | null>) => progress.record(id, { answer: detail })}
        @solved=${() => progress.record(id, { solved: true })}
        .tryOut=${(script: string) => (this.trial = { script })}
      ></kv-exercise>
      ${trial ? keyed(trial, html`<kvlab-script .text=${trial.script} .options=${options}></kvlab-script>`) : nothing}`;
  }
}
