import type { ProgramExploration } from '../../core/program/result.js';
import type { ExploreOptions } from '../../core/program/search.js';
import type { LaunchProgram } from '../../worker/program/launch.js';
import type { RunAnswer, RunRequest } from '../../worker/program/tasks.js';

export type ProgramOutcome = { source: string } & (
  | { kind: 'run'; result: RunAnswer; request: RunRequest }
  | { kind: 'exploration'; result: ProgramExploration }
  /** The worker could not do it at all. */
  | { kind: 'fault'; message: string }
);

export type Incidents = Pick<ExploreOptions, 'deaths' | 'lostReplies' | 'failovers'>;

/** Runs or explores one program at a time, and keeps what came of the last. Emits `change`. */
export class ProgramSession extends EventTarget {
  outcome: ProgramOutcome | null = null;
  /** `fraction` is null for a task that cannot tell how far it has come. */
  task: { fraction: number | null; stop(): void } | null = null;
  /** Those that the reader has switched on, besides what the program asks for. */
  incidents: Incidents = {};

  /** `onOutcome` may show it in a lab. */
  constructor(
    private readonly launch: LaunchProgram,
    private readonly onOutcome: (outcome: ProgramOutcome) => void = () => {},
  ) {
    super();
  }

  run(source: string, request: RunRequest = {}): void {
    void this.#start(source, async (signal) => ({
      source,
      kind: 'run',
      request,
      result: await this.launch('run', [source, request], signal),
    }));
  }

  explore(source: string): void {
    void this.#start(source, async (signal, report) => ({
      source,
      kind: 'exploration',
      result: await this.launch('explore', [source, this.incidents], signal, report),
    }));
  }

  /** Stops the task too. */
  forget(): void {
    this.outcome = null;
    this.stop();
  }

  stop(): void {
    this.task?.stop();
    this.task = null;
    this.#changed();
  }

  onChange(listener: () => void): () => void {
    this.addEventListener('change', listener);
    return () => this.removeEventListener('change', listener);
  }

  async #start(
    source: string,
    work: (signal: AbortSignal, report: (fraction: number) => void) => Promise<ProgramOutcome>,
  ): Promise<void> {
    this.task?.stop();
    const control = new AbortController();
    const task: NonNullable<ProgramSession['task']> = (this.task = {
      fraction: null,
      stop: () => control.abort(),
    });
    this.#changed();
    const report = (fraction: number): void => ((task.fraction = fraction), this.#changed());
    const outcome = await work(control.signal, report).catch(
      ({ message }: Error) => ({ source, kind: 'fault', message }) as const,
    );
    if (control.signal.aborted) return;
    this.task = null;
    this.outcome = outcome;
    this.#changed();
    this.onOutcome(outcome);
  }

  #changed(): void {
    this.dispatchEvent(new Event('change'));
  }
}

/** The script that repeats it in a lab, if it has one. */
export function storyScriptOf(outcome: ProgramOutcome): string | undefined {
  const story =
    outcome.kind === 'run'
      ? outcome.result.story
      : outcome.kind === 'exploration'
        ? outcome.result.found?.story
        : null;
  return story?.entries.length ? story.script : undefined;
}
