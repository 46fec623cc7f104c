import type { RunProgress } from '../core/engine-types.js';
import type { ScriptRun } from '../core/engine.js';

const MAX_BURST_COMMANDS = 2000;
const BURST_MS = 8;

/** Runs a script in bursts short enough for the page's questions to be answered between. */
export class Pace {
  /** A repeated command may take a microsecond or a second, so each statement finds its own. */
  burst = 1;

  resume(script: ScriptRun, commands = this.burst): RunProgress {
    const started = performance.now();
    const progress = script.resume({ statements: 1, commands });
    if (!progress.repeat) this.burst = 1;
    else if (performance.now() - started >= BURST_MS) this.burst = Math.ceil(this.burst / 2);
    else if (commands >= this.burst) this.burst = Math.min(this.burst * 2, MAX_BURST_COMMANDS);
    return progress;
  }
}
