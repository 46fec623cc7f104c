/** Writes the notes of moments, from what their inputs did. */
import type { Input } from '../../core/journal.js';
import { sourceLineAfter } from '../../core/program/story.js';
import type { Step } from '../../core/types.js';
import { locksAfter } from './locks.js';
import type { Act, MomentNote } from './notes.js';
import { isAtSample, type Played, type Player } from './player.js';

const MAX_CHARACTERS = 120;
const MAX_WORDS = 8;
const MAX_ACTS = 24;
const MAX_WAITS = 24;

/** A copy by characters: a slice would keep the whole of a long text alive, and could cut one in half. */
function short(text: string): string {
  if (text.length <= MAX_CHARACTERS) return text;
  return `${[...text.slice(0, 2 * MAX_CHARACTERS)].slice(0, MAX_CHARACTERS).join('')}…`;
}

function actOf(
  { kind, client, node, argv, result, text, error, span }: Step,
  namesNodes: boolean,
  script: string,
): Act[] {
  if (kind === 'console' || kind === 'invalid' || (result && result.directive !== ':repeat')) return [];
  const words = [...argv.slice(0, MAX_WORDS).map(short), ...(argv.length > MAX_WORDS ? ['…'] : [])];
  const summary = result && { ...result, words: [], replyText: short(result.replyText) };
  const source = kind === 'command' && span ? sourceLineAfter(script, span.end) : null;
  return [
    {
      client,
      ...(source !== null && { sourceLine: source }),
      node: namesNodes ? node : null,
      argv: words,
      reply: short(text),
      result: summary,
      error,
      times: 1,
      omitted: 0,
    },
  ];
}

const isRepeatOf = (a: Act, b: Act): boolean =>
  a.client === b.client &&
  a.node === b.node &&
  a.reply === b.reply &&
  a.argv.join('\0') === b.argv.join('\0');

/** Of too many, the middle goes: the first is often the one that differs, like the `SET … NX` that won. */
function withActs(
  earlier: readonly Act[],
  steps: readonly Step[],
  namesNodes: boolean,
  script: string,
): Act[] {
  const acts = earlier.map((act) => ({ ...act }));
  for (const act of steps.flatMap((step) => actOf(step, namesNodes, script))) {
    const last = acts.at(-1);
    if (last && isRepeatOf(last, act)) last.times += 1;
    else acts.push(act);
    if (acts.length <= MAX_ACTS) continue;
    const [dropped] = acts.splice(1, 1);
    const next = acts[1];
    if (dropped && next?.client === dropped.client) next.omitted += dropped.omitted + dropped.times;
  }
  return acts;
}

/** For the moment that `input` is about to open. */
export function beginNote(input: Input, previous: MomentNote | undefined, player: Player): MomentNote {
  const note: MomentNote = {
    kind: input[0] === 'start' || input[0] === 'resume' ? 'line' : input[0],
    text: input[0] === 'load' ? short(input[1]) : '',
    client: 'main',
    directive: null,
    node: null,
    clockMs: previous?.clockMs ?? 0,
    spanMs: 0,
    acts: [],
    died: [],
    waits: previous?.waits ?? [],
    locks: previous?.locks ?? [],
    samples: previous?.samples.slice(-1) ?? [],
  };
  if (input[0] === 'resume' || input[0] === 'cancel') nameLine(note, input[1], player);
  return note;
}

function nameLine(note: MomentNote, run: number, player: Player): void {
  note.text = short(player.nextStatement(run));
  note.client = player.state.runs.get(run)?.progress.client ?? note.client;
}

/** Adds an input of the note's moment, once it has been played. */
export function continueNote(note: MomentNote, input: Input, played: Played | null, player: Player): void {
  const { engine } = player;
  const status = engine.status();
  const steps = played?.progress.steps ?? [];
  if (input[0] === 'start' && played) nameLine(note, played.run, player);
  if (input[0] === 'advance' || input[0] === 'flow') note.spanMs += input[1];
  const namesNodes = status.nodes.length > 1;
  for (const { result, node } of steps) {
    if (!result || result.directive === ':repeat') continue;
    note.directive = result.directive;
    note.node = namesNodes ? node : null;
    if (result.directive === ':advance') note.spanMs = result.durationMs;
    if (result.directive === ':disconnect') note.died.push(result.name);
    if (result.directive === ':reset') note.locks = [];
  }
  note.clockMs = status.now - status.startedAt;
  note.acts = withActs(note.acts, steps, namesNodes, played?.request.script ?? '');
  note.waits = status.clients
    .flatMap(({ name, blocked }) =>
      blocked
        ? [{ client: name, command: blocked.command, keys: blocked.keys.slice(0, MAX_WORDS).map(short) }]
        : [],
    )
    .slice(0, MAX_WAITS);
  note.locks = locksAfter(note.locks, steps, engine, status);

  const { used, limit, hits, misses } = status.memory;
  const sent = played && input[0] === 'resume' && input[2] > 0 ? commandsSent(played) : 0;
  const commands = note.directive === ':reset' ? 0 : (note.samples.at(-1)?.commands ?? 0) + sent;
  // The newest sample stands in for the next one, unless a repeat has paused for it.
  if (sent === 0 || !played || !isAtSample(played.before)) note.samples.pop();
  note.samples.push({ commands, used, limit, hits, misses });
}

/** A command that blocks is counted when it is answered within its run. */
function commandsSent({ before, progress }: Played): number {
  const done = before.repeat?.done ?? 0;
  if (progress.repeat) return progress.repeat.done - done;
  if (before.repeat) return before.repeat.total - done;
  return progress.steps.some(({ kind, command }) => kind === 'command' || command !== null) ? 1 : 0;
}
