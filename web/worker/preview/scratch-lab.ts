import type { Bindings } from '../../core/bindings.js';
import type { RunProgress } from '../../core/engine-types.js';
import type { Input } from '../../core/journal.js';
import type { Step } from '../../core/types.js';
import { isNews, type Player } from '../history/player.js';
import { hasEnded } from '../protocol.js';
import { blockedInTerminal, withStandIn } from '../stand-in.js';
import { Budget } from './budget.js';
import { Mirror } from './mirror.js';
import type { JournalPatch, Preview, PreviewRequest, StopCause } from './protocol.js';

const SLICE_MS = 30;
/** Rounds of a `:repeat` between two looks at the budget. */
const BURST = 100;
/** These name no key, and their picture is of the database's own table. */
const KEYSPACE_COMMANDS = ['SCAN', 'KEYS', 'RANDOMKEY'];

function lastCommand({ engine }: Player, steps: readonly Step[]): Preview['atCursor'] {
  const step = steps.findLast(({ command }) => command !== null);
  if (!step) return null;
  const key = step.keys[0]?.name;
  const hasPicture = !step.queued && (key !== undefined || KEYSPACE_COMMANDS.includes(step.command ?? ''));
  return {
    step,
    picture: hasPicture ? engine.query('picture', { key, node: step.node ?? undefined, db: step.db }) : null,
  };
}

/** As the lab's host does after each turn: a run that wakes may free another. */
function wakeOthers(player: Player, own: number | null): void {
  const wakes = (run: number): boolean => run !== own && isNews(player.play(['resume', run, 0]));
  while ([...player.state.runs.keys()].some(wakes));
}

function preview(player: Player, { script, client, line }: PreviewRequest): Preview {
  const record = (input: Input): ReturnType<Player['play']> => player.play(input);
  const request = player.withGrammar(withStandIn({ player, record }, { script, client, origin: 'editor' }));
  const budget = new Budget();
  player.engine.attach(budget);
  const obstacle = ({ repeat, client: sender }: RunProgress): StopCause | null => {
    if (blockedInTerminal(player, { ...request, client: sender })) return 'blocked';
    return budget.allows(repeat ? repeat.total - repeat.done : 1) ? null : 'budget';
  };

  const steps: Step[] = [];
  let atCursor: Preview['atCursor'] | undefined;
  let stop: Preview['stop'] = null;
  for (let played = record(['start', request]); played;) {
    const { run, progress } = played;
    steps.push(...progress.steps);
    if (atCursor === undefined && (progress.nextLine ?? Infinity) > line)
      atCursor = lastCommand(player, steps);
    if (hasEnded(progress)) break;

    let cause = obstacle(progress);
    if (!cause) {
      const commands = progress.repeat ? Math.min(BURST, progress.repeat.total - progress.repeat.done) : 1;
      played = record(['resume', run, commands]);
      budget.spend(commands, played?.progress.steps ?? []);
      wakeOthers(player, run);
      cause = budget.cutShort;
    }
    if (cause) {
      stop = { cause, line: progress.nextLine };
      break;
    }
  }
  return { steps, client: request.client ?? client, stop, atCursor: atCursor ?? null };
}

/** The worker's side of a Previewer: runs scripts on a copy of the page's lab, and forgets what they did. */
export class ScratchLab {
  readonly #mirror: Mirror;

  constructor(bindings: Bindings) {
    this.#mirror = new Mirror(bindings);
  }

  /** Works for a short while, so that a newer patch need not wait for a long replay. True once it has caught up. */
  follow(patch: JournalPatch): boolean {
    this.#mirror.follow(patch);
    return this.#mirror.catchUp(performance.now() + SLICE_MS);
  }

  /** It must have caught up. `offsetMs` is that of the history's position. */
  preview(request: PreviewRequest, offsetMs: number): Preview {
    const player = this.#mirror.lend();
    // Once the page has its answer.
    setTimeout(() => this.#mirror.restore());
    if (offsetMs > 0) {
      player.play(['flow', offsetMs]);
      wakeOthers(player, null);
    }
    return preview(player, request);
  }
}
