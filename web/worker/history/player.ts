import type { Bindings } from '../../core/bindings.js';
import type { RunProgress } from '../../core/engine-types.js';
import { END_OF_TIME, Engine, type ScriptRun } from '../../core/engine.js';
import type { Input, Journal, RunStart } from '../../core/journal.js';
import { textOf } from '../../core/outline.js';
import { RdbError } from '../../core/rdb.js';
import { dependsOnGrammar } from '../../core/script-text.js';
import { fromBase64 } from '../base64.js';
import { Pace } from '../pace.js';
import { hasEnded } from '../protocol.js';
import { RecentSteps } from './recent-steps.js';

/** Room for the portions that advice suggests: `COUNT 100` gives some 200 lines of a hash, and more of a stream. */
const MAX_REPLY_LINES = 1000;
const SAMPLES_OF_A_REPEAT = 50;
const MIN_SAMPLE_COMMANDS = 10;

export interface OpenRun {
  readonly request: RunStart;
  readonly script: ScriptRun;
  readonly pace: Pace;
  /** The newest report, without its steps. */
  readonly progress: RunProgress;
}

/** What an input did to a run. */
export interface Played {
  run: number;
  request: RunStart;
  before: RunProgress;
  progress: RunProgress;
}

/** All of a lab that is not in the module's memory. */
export interface PlayerState {
  runs: Map<number, OpenRun>;
  started: number;
  recent: RecentSteps;
}

const copyOf = ({ runs, started, recent }: PlayerState): PlayerState => ({
  runs: new Map(runs),
  started,
  recent: recent.copy(),
});

/** A repeat pauses at fixed counts, so that its plots have the same points on any device. */
export const isAtSample = ({ repeat }: RunProgress): boolean =>
  repeat !== null && repeat.done % sampleStride(repeat.total) === 0;

const sampleStride = (total: number): number =>
  Math.max(Math.ceil(total / SAMPLES_OF_A_REPEAT), MIN_SAMPLE_COMMANDS);

/** Gives inputs to the engine. New inputs and replayed ones go the same way, so they have the same effects. */
export class Player {
  #state: PlayerState = { runs: new Map(), started: 0, recent: new RecentSteps() };

  readonly engine: Engine;

  /** Its lab is as it was before the journal's first input. */
  constructor(bindings: Bindings, { seed, startedAt }: Pick<Journal, 'seed' | 'startedAt'>) {
    this.engine = new Engine(bindings, { seed, now: startedAt && Math.min(startedAt, END_OF_TIME) });
  }

  get state(): Readonly<PlayerState> {
    return this.#state;
  }

  save(): PlayerState {
    return copyOf(this.#state);
  }

  load(state: PlayerState): void {
    this.#state = copyOf(state);
  }

  /** Null if it concerns no open run. A refusal, of the clock or of a file, is thrown with nothing changed. */
  play(input: Input): Played | null {
    switch (input[0]) {
      case 'start':
        return this.#start(input[1]);
      case 'resume':
        return this.#move(input[1], ({ script, pace }) => pace.resume(script, input[2]));
      case 'cancel':
        return this.#move(input[1], ({ script }) => script.cancel());
      case 'load':
        if (input[3]) this.engine.answerAs(input[3]);
        this.engine.loadRdb(fromBase64(input[2]));
        return null;
      default:
        this.engine.advance(input[1]);
        return null;
    }
  }

  /** Plays an input of a journal, in short turns. One from outside may be refused by the lab, and is then skipped. */
  *replay(input: Input): Generator<Played | null> {
    let left = input[0] === 'resume' ? input[2] : 0;
    do {
      const burst = input[0] === 'resume' ? Math.min(left, this.burstOf(input[1])) : 0;
      const played = this.#playUnlessRefused(input[0] === 'resume' ? ['resume', input[1], burst] : input);
      left = played?.progress.repeat ? left - burst : 0;
      yield played;
    } while (left > 0);
  }

  /** How many commands the run can be given at once, and leave the thread free soon. */
  burstOf(run: number): number {
    const open = this.#state.runs.get(run);
    if (!open?.progress.repeat) return 1;
    const { done, total } = open.progress.repeat;
    const stride = sampleStride(total);
    return Math.min(open.pace.burst, stride - (done % stride));
  }

  /** As it was written. */
  nextStatement(run: number): string {
    const open = this.#state.runs.get(run);
    return open?.progress.nextSpan ? textOf(open.request.script, open.progress.nextSpan) : '';
  }

  /** A new run says which grammar it is in, where that matters: a stored run that does not say is in the first. */
  withGrammar(request: RunStart): RunStart {
    return dependsOnGrammar(this.engine.bindings, request.script) ? { ...request, grammar: 2 } : request;
  }

  #playUnlessRefused(input: Input): Played | null {
    try {
      return this.play(input);
    } catch (error) {
      if (error instanceof RangeError || error instanceof RdbError) return null;
      throw error;
    }
  }

  #start(request: RunStart): Played | null {
    const { client = 'main', interactive } = request;
    const script = this.engine.start(request.script, {
      client,
      interactive,
      grammar: request.grammar ?? (dependsOnGrammar(this.engine.bindings, request.script) ? 1 : 2),
      maxLines: MAX_REPLY_LINES,
      pictured: true,
    });
    const progress: RunProgress = { steps: [], state: 'running', client, nextLine: null, repeat: null };
    const run = ++this.#state.started;
    this.#state.runs.set(run, {
      request,
      script,
      pace: new Pace(),
      progress,
    });
    // This runs nothing, and tells which line is the first.
    return this.play(['resume', run, 0]);
  }

  #move(run: number, act: (open: OpenRun) => RunProgress): Played | null {
    const { runs, recent } = this.#state;
    const open = runs.get(run);
    if (!open) return null;
    const progress = act(open);
    if (hasEnded(progress)) runs.delete(run);
    else runs.set(run, { ...open, progress: { ...progress, steps: [] } });
    for (const step of progress.steps) recent.add({ run, request: open.request, step });
    return { run, request: open.request, before: open.progress, progress };
  }
}

/** False for a look at a run that had nothing to tell. */
export const isNews = (played: Played | null): played is Played =>
  played !== null && (played.progress.steps.length > 0 || played.progress.state !== played.before.state);
