import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { parseExercise, type Exercise } from '../../core/exercise-format.js';
import type { Verdict } from '../../core/exercise.js';
import '../../ui/exercise/exercise.js';
import { View } from '../../ui/view.js';
import { askUnlessAborted, warmUp } from '../engine/link.js';
import type { Options } from '../script-view.js';
import { fault } from './fault.js';

/** An exercise, given as its text or ready parsed. A trial of the answer runs under it, in a lab of its own. */
@customElement('kvlab-task')
export class Task extends View {
  @property({ attribute: false }) source!: string | Exercise;
  @property({ attribute: false }) options!: Options;
  /** A new object for each trial, so that each has a fresh lab. */
  @state() private trial: { script: string } | null = null;
  #exercise!: Exercise | SyntaxError;

  override connectedCallback(): void {
    super.connectedCallback();
    warmUp();
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (!changed.has('source')) return;
    try {
      this.#exercise = typeof this.source === 'string' ? parseExercise(this.source) : this.source;
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      this.#exercise = error;
    }
  }

  protected override render(): unknown {
    const [exercise, trial] = [this.#exercise, this.trial];
    if (exercise instanceof SyntaxError) return fault(exercise.message);
    const judge = (answer: string, signal: AbortSignal): Promise<Verdict> =>
      askUnlessAborted(signal, (labs) => labs.judge(exercise, answer));
    const options = { ...this.options, autorun: true, readonly: true };
    return html`<kv-exercise
        part="exercise"
        .exercise=${exercise}
        .judge=${judge}
        .tryOut=${(script: string) => (this.trial = { script })}
      ></kv-exercise>
      ${trial ? keyed(trial, html`<kvlab-script .text=${trial.script} .options=${options}></kvlab-script>`) : nothing}`;
  }
}
