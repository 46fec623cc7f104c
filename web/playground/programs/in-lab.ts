/** A program runs in a worker of its own. This makes the same happen in the page's lab, for its keys, lanes and history. */
import type { Moment } from '../../core/journal.js';
import { storyScriptOf, type ProgramOutcome } from '../../ui/program/program-session.js';
import type { WorkerSession } from '../../worker/worker-session.js';
import type { Workspace } from '../work/workspace.js';
import { endingWith, journalSoFar } from './journal.js';

export async function showInLab(
  outcome: ProgramOutcome,
  session: WorkerSession,
  workspace: Workspace,
): Promise<void> {
  const script = storyScriptOf(outcome);
  const run = outcome.kind === 'run' ? outcome : null;
  if (script === undefined && !run?.result.finalData) return;
  await workspace.ready;
  session.setSpeed(0);
  const begun = run?.request.journal;
  if (!begun) await workspace.startOver(1);
  // As when the plug is pulled on a run that has been shown already.
  else if (session.history.position.moment !== begun.moments.length) await session.seek(begun.position);

  if (script !== undefined) session.run({ script, origin: 'editor' });
  else if (run?.result.finalData) {
    const ending: Moment[] = [
      [['advance', Math.floor(run.result.elapsedMs)]],
      [['load', 'program.rdb', run.result.finalData]],
    ];
    await session.restore(endingWith(journalSoFar(session), ending));
  }
}
