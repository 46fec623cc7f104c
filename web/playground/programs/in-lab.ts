/** A program runs in a worker of its own. This makes the same happen in the page's lab, for its keys, lanes and history. */
import type { Journal, Moment } from '../../core/journal.js';
import { storyScriptOf, type ProgramOutcome } from '../../ui/program/program-session.js';
import type { WorkerSession } from '../../worker/worker-session.js';
import type { Workspace } from '../work/workspace.js';

/** The lab as it stands, without the moments that a step forward would bring back. */
export function journalSoFar({ history }: WorkerSession): Journal {
  const { moments, position, ...start } = history.journal;
  const part: Moment[] = position.offsetMs > 0 ? [[['flow', position.offsetMs]]] : [];
  return endingWith({ ...start, moments: moments.slice(0, position.moment), position }, part);
}

function endingWith(journal: Journal, more: Moment[]): Journal {
  const moments = [...journal.moments, ...more];
  return { ...journal, moments, position: { moment: moments.length, offsetMs: 0 } };
}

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
