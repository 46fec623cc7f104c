import { toWord } from '../../../core/text.js';
import type { OnProgress, Scratch } from '../scratch.js';
import type { Plan } from './plan.js';
import type { Growth } from './subject.js';

/** One key to fill. `place` is its position among the command's keys. */
interface Job {
  scratch: Scratch;
  plan: Plan;
  key: string;
  place: number;
  size: number;
  onProgress: OnProgress;
}

/** Further apart than any size, so that numbers made with it never meet. */
const APART = 10_000_000;
const PENDING_PER_READ = 10_000;
/** Multiples of these spread points evenly over a square. */
const SPREAD = [0.754_877_666, 0.569_840_291] as const;

const plantedAt = ({ plan: { planted }, size }: Job, index: number): string | undefined =>
  planted[index - Math.max(Math.floor((size - planted.length) / 2), 0)];

/** What the command looks for is in the middle. Every other element is common to all the keys. */
function element(job: Job, index: number, prefix: string): string {
  const { plan, place } = job;
  const planted = plantedAt(job, index);
  if (planted !== undefined) return planted;
  for (let number = index + 1 + (index % 2) * place * APART; ; number += APART * plan.keys.length) {
    const name = plan.integers ? String(number) : `${prefix}:${number}`;
    if (!plan.named.includes(name)) return name;
  }
}

/** A tenth of the scores lie in a range that has a finite end. */
function score({ range }: Plan, index: number): number {
  if (range === 'lex') return 0;
  const rank = index + 1;
  if (!range?.some(Number.isFinite)) return rank;
  const [low, high] = range;
  if (index % 10 !== 0) return high < Infinity ? high + rank : low - rank;
  if (low === -Infinity) return high - rank;
  return high === Infinity ? low + rank : (low + high) / 2;
}

function position(job: Job, index: number): string[] {
  const offsets = SPREAD.map((step) =>
    plantedAt(job, index) === undefined ? ((index * step) % 1) - 0.5 : 0,
  );
  const near = (role: string, limit: number, offset = 0): string =>
    Math.max(-limit, Math.min(Number(job.plan.argument(role) ?? 0) + offset, limit)).toFixed(6);
  return [near('longitude', 180, offsets[0]), near('latitude', 85, offsets[1])];
}

const items =
  (command: string, item: (job: Job, index: number) => string[]) =>
  (job: Job): void =>
    job.scratch.sendItems([command, job.key], job.size, (index) => item(job, index), job.onProgress);

function fillStream({ scratch, plan, key, size, onProgress }: Job): void {
  scratch.step(`:repeat ${size} XADD ${toWord(key)} $i field value`, onProgress);
  if (!plan.group) return;
  const { name, holder } = plan.group;
  scratch.send('XGROUP', 'CREATE', key, name, '0');
  if (holder === null) return;
  for (let read = 0; read < size; read += PENDING_PER_READ) {
    scratch.engine.call([
      'XREADGROUP',
      'GROUP',
      name,
      holder,
      'COUNT',
      PENDING_PER_READ,
      'STREAMS',
      key,
      '>',
    ]);
  }
  const idle = Number(plan.argument('min-idle-time') ?? 0);
  if (idle > 0) scratch.engine.advance(idle + 1);
}

/** BITPOS finds its bit in the middle; otherwise every other bit is set. */
function fillBitmap({ scratch, plan, key, size }: Job): void {
  const sought = plan.name === 'BITPOS' ? plan.roles[2] : undefined;
  const byte = sought === undefined ? 0x55 : sought === '1' ? 0 : 0xff;
  scratch.engine.call(['SET', key, new Uint8Array(size).fill(byte)]);
  if (sought) scratch.send('SETBIT', key, String(size * 4), sought);
}

const FILLERS: Record<Exclude<Growth, 'keys'>, (job: Job) => void> = {
  // Values are numbers for the sake of HINCRBY.
  hash: items('HSET', (job, index) => [element(job, index, 'field'), String(index)]),
  list: items('RPUSH', (job, index) => [element(job, index, 'item')]),
  set: items('SADD', (job, index) => [element(job, index, 'member')]),
  zset: items('ZADD', (job, index) => [
    String(score(job.plan, index)),
    element(job, index, job.plan.range === 'lex' ? (10 + (index % 26)).toString(36) : 'member'),
  ]),
  geo: items('GEOADD', (job, index) => [...position(job, index), element(job, index, 'place')]),
  hyperloglog: items('PFADD', (job, index) => [element(job, index, 'visitor')]),
  string: ({ scratch, key, size }) => void scratch.send('SET', key, 'x'.repeat(size)),
  bitmap: fillBitmap,
  stream: fillStream,
};

/** The command's own keys are among the N, unless it needs them absent. The rest fit a pattern like `user:*`. */
function fillDatabase(scratch: Scratch, plan: Plan, size: number, onProgress: OnProgress): void {
  const needsAbsent = /SETNX$/.test(plan.name) || (plan.name.includes('SET') && plan.roles.includes('NX'));
  const own = needsAbsent ? [] : plan.keys;
  const prefix = /^([^*?[\\]{1,64})\*$/.exec(plan.argument('pattern') ?? '')?.[1] ?? 'key:';
  const other = (number: number): string =>
    plan.keys.includes(prefix + number) ? other(number + APART) : prefix + number;
  scratch.sendItems(['MSET'], size, (index) => [own[index] ?? other(index + 1), '1'], onProgress);
}

/** Gives each of the plan's keys, or else the database, exactly `size` elements. */
export function fill(scratch: Scratch, plan: Plan, size: number, onProgress: OnProgress): void {
  const { growth, keys } = plan;
  if (growth === 'keys') return fillDatabase(scratch, plan, size, onProgress);
  keys.forEach((key, place) => {
    const onKeyProgress = (fraction: number): void => onProgress((place + fraction) / keys.length);
    FILLERS[growth]({ scratch, plan, key, place, size, onProgress: onKeyProgress });
  });
}
