import { property } from 'lit/decorators.js';
import type { Step } from '../core/types.js';
import type { Session } from '../worker/session.js';
import { View } from './view.js';

/** A view that follows a lab. Its `session` is set before it connects. */
export class SessionView<Source extends Session = Session> extends View {
  @property({ attribute: false }) session!: Source;

  protected followStatus(listener: () => void = () => this.requestUpdate()): void {
    this.whileConnected(this.session.on('status', listener));
  }

  /** `onReset` is called whenever the lab starts afresh, in its right place among the steps. */
  protected followSteps(onStep: (step: Step) => void, onReset: () => void): void {
    let { generation } = this.session.status;
    this.whileConnected(
      this.session.on('progress', (_run, { steps }) => {
        for (const step of steps) {
          if (isReset(step)) {
            generation += 1;
            onReset();
          } else onStep(step);
        }
      }),
    );
    this.followStatus(() => {
      if (generation !== this.session.status.generation) onReset();
      generation = this.session.status.generation;
    });
  }
}

const isReset = ({ kind, argv, error }: Step): boolean =>
  kind === 'directive' && !error && argv[0]?.toLowerCase() === ':reset';

/** Whether the step gave the server a command: by itself, or through `:repeat`. */
export const sentCommand = ({ kind, command }: Step): boolean =>
  kind === 'command' || (kind === 'directive' && command !== null);
