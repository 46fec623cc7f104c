/** Turns the notes of past moments into a lane for each client, with a cell for each moment. */
import type { Act, Lock, MomentNote } from '../../worker/history/notes.js';
import { isNodeEvent, sinceReset } from '../moment-text.js';

export const MAX_COLUMNS = 120;
export const MAX_LANES = 12;
const MAX_ACTS_IN_CELL = 4;

/** A state that lasts over cells. */
export interface Bar {
  /** 'lost': a lock that was taken from its holder, who may not know. */
  kind: 'waits' | 'holds' | 'lost';
  keys: string[];
  /** Of a lock, among independent servers. */
  node?: string;
  /** Of a wait. */
  command?: string;
  begins: boolean;
  /** Set in the cell in which it is over. */
  end?: 'expired' | 'over';
}

export interface Cell {
  acts: Act[];
  bars: Bar[];
  life: 'alive' | 'dies' | 'dead';
}

export interface Chart {
  columns: MomentNote[];
  lanes: { client: string; cells: Cell[] }[];
  omittedLanes: number;
}

const isShown = (note: MomentNote): boolean =>
  note.acts.length + note.died.length + note.spanMs > 0 ||
  isNodeEvent(note) ||
  note.kind !== 'line' ||
  (note.directive === null && note.waits.some(({ client }) => client === note.client));

const clientsIn = ({ acts, waits, locks, died }: MomentNote): string[] => [
  ...[...acts, ...waits].map(({ client }) => client),
  ...locks.map(({ holder }) => holder),
  ...died,
];

function waitBars(client: string, before: MomentNote | undefined, note: MomentNote): Bar[] {
  const [was, is] = [before, note].map((each) => each?.waits.find((wait) => wait.client === client));
  const answered = note.acts.some((act) => act.client === client && act.argv.length > 0);
  if (is) return [{ kind: 'waits', keys: is.keys, command: is.command, begins: !was || answered }];
  return was ? [{ kind: 'waits', keys: was.keys, command: was.command, begins: false, end: 'over' }] : [];
}

function lockBars(client: string, before: MomentNote | undefined, note: MomentNote): Bar[] {
  const [were = [], are = []] = [before, note].map((each) =>
    each?.locks.filter(({ holder }) => holder === client),
  );
  const same = (a: Lock) => (b: Lock) => a.key === b.key && a.db === b.db && a.node === b.node;
  const bar = ({ key, node, lost }: Lock): Bar => ({
    kind: lost ? 'lost' : 'holds',
    keys: [key],
    ...(node && { node }),
    begins: false,
  });
  const timePassed = note.clockMs > (before?.clockMs ?? 0);
  return [
    ...were
      .filter((lock) => !are.some(same(lock)))
      .map((lock): Bar => ({ ...bar(lock), end: timePassed && !lock.lost ? 'expired' : 'over' })),
    ...are.map((lock) => ({ ...bar(lock), begins: were.find(same(lock))?.lost !== lock.lost })),
  ];
}

/** Keeps the first act and the last ones, and counts those between. */
function folded(acts: Act[]): Act[] {
  const [first, ...rest] = acts;
  const hidden = rest.splice(0, acts.length - MAX_ACTS_IN_CELL);
  const [next, ...others] = rest;
  if (!first || !next) return acts;
  const omitted = hidden.reduce((sum, act) => sum + act.omitted + act.times, next.omitted);
  return [first, { ...next, omitted }, ...others];
}

/** Of the latest moments since the lab was last fresh. */
export function chartOf(past: readonly MomentNote[]): Chart {
  const shown = sinceReset(past).filter(isShown);
  const columns = shown.slice(-MAX_COLUMNS);
  const clients = [...new Set(columns.flatMap(clientsIn))];
  const lanes = clients.slice(-MAX_LANES).map((client) => {
    let life: Cell['life'] = 'alive';
    const cells = columns.map((note, index): Cell => {
      const before = shown[shown.length - columns.length + index - 1];
      const acts = folded(note.acts.filter((act) => act.client === client));
      const waits = waitBars(client, before, note);
      if (note.died.includes(client)) life = 'dies';
      else life = life === 'alive' || acts.length + waits.length > 0 ? 'alive' : 'dead';
      const bars = [...waits, ...lockBars(client, before, note)];
      return { acts, bars: index > 0 ? bars : bars.map((bar) => ({ ...bar, begins: true })), life };
    });
    return { client, cells };
  });
  return { columns, lanes, omittedLanes: clients.length - lanes.length };
}
