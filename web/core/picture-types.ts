/** What engine/lab/picture writes. Not part of the package's API. A user's text in it is printable and cut short. */
import type { KeyInfo } from './types.js';

export interface PictureQuery {
  node?: string;
  /** Without one, the picture is of the database's own table. */
  key?: string;
  /** That of the last command, unless given. */
  db?: number;
  /** Shows more of a big value. */
  large?: boolean;
}

/** From the faintest. In a `lights` string each part has a digit, which indexes this. */
export const LIGHTS = [undefined, 'skipped', 'visited', 'moved', 'found', 'written'] as const;
export type Light = (typeof LIGHTS)[number];

export interface Part {
  /** Its place in the whole structure. The parts that are left out show as jumps in it. */
  index: number;
  lit?: Light;
}

/** One thing that the command did to a structure. Positions are those that hold after the command. */
export interface TraceEvent<Op extends string> {
  op: Op;
  /** Absent if it has no place in the figure. */
  at?: number;
  count: number;
  /** A range was gone through from its end. */
  backwards?: true;
  /** What it touched was removed later, from just before `at`. */
  gone?: true;
}

export interface Traced<Op extends string, Details = unknown> {
  /** In the order in which they happened. */
  trace: (TraceEvent<Op> & Partial<Details>)[];
  /** How many events came before these. */
  earlier: number;
}

export interface ListpackEntry extends Part {
  offset: number;
  bytes: number;
  /** In hexadecimal, like `back`: the tag, with the text's length or the whole of an integer. */
  head: string;
  text: string;
  integer: boolean;
  /** Its own size, for walking backwards. */
  back: string;
}

/** An event covers `count` entries from `at` on, but the `count` of 'remove' is in bytes. */
export interface ListpackFigure extends Traced<
  'search' | 'found' | 'miss' | 'read' | 'insert' | 'replace' | 'remove'
> {
  kind: 'listpack';
  of: 'hash' | 'list' | 'set' | 'zset';
  /** Entries for each element. */
  stride: number;
  count: number;
  bytes: number;
  header: string;
  /** In a "before" picture: each element's hash. */
  hashes?: number[];
  entries: ListpackEntry[];
  /** Of up to 8,190 entries, from this index on. */
  lightsFrom: number;
  lights: string;
}

/** 'less' and 'greater' say how the integer `at` compared with the one that is sought. */
export interface IntsetFigure extends Traced<
  'search' | 'less' | 'greater' | 'found' | 'read' | 'widen' | 'insert' | 'remove'
> {
  kind: 'intset';
  count: number;
  width: number;
  bytes: number;
  header: string;
  /** Of the last binary search. */
  probes: number;
  widened: boolean;
  hashes?: number[];
  entries: (Part & { text: string; hex: string; probe?: number })[];
}

export interface Bucket extends Part {
  /** The first few of its `length` entries. */
  chain: { text: string; hash: number; lit?: Light; ghost?: true }[];
  length: number;
  removed: boolean;
}

/**
 * An event is `at` a hash, in a table of `count` buckets; during a rehash the old one has `from`. `text` is the
 * name that was hashed. 'scan' is `at` a bucket, and 'cursor' at the next cursor. 'finish' frees the old table.
 */
export interface TableFigure extends Traced<
  | 'hash'
  | 'read'
  | 'found'
  | 'insert'
  | 'replace'
  | 'remove'
  | 'resize'
  | 'move'
  | 'finish'
  | 'scan'
  | 'cursor',
  { from: number; text: string }
> {
  kind: 'table';
  of: 'hash' | 'set' | 'zset' | 'keys';
  /** Entries that the command carried from the old table to the new. */
  moved: number;
  /** Of the name that was looked up. */
  hash?: number;
  cursor?: { from: string; to: number; buckets: number };
  /** The old one and the new during a rehash. */
  tables: Table[];
}

export interface Table {
  size: number;
  used: number;
  /** A digit for the length of each chain, in a table of up to 2,048 buckets. */
  chains?: string;
  /** After a scan they are in the order of its visits, unless all are here. */
  buckets: Bucket[];
}

export interface SkiplistNode extends Part {
  text: string;
  score: string;
  height: number;
  /** The level, from 0, on which the last search stepped to it, or from which it looked and went down. */
  reachedOn?: number;
  tooFarOn?: number;
}

/**
 * An event is `at` a rank. 'right' and 'down' are comparisons on `level`, from 0, named for what the search did
 * next. 'follow' is a step to a neighbour, or `count` of them over nodes that are not shown.
 */
export interface SkiplistFigure extends Traced<
  'search' | 'right' | 'down' | 'arrive' | 'follow' | 'insert' | 'score' | 'remove',
  { level: number }
> {
  kind: 'skiplist';
  count: number;
  levels: number;
  /** Nodes that the last search read. */
  compared: number;
  /** The rank at which it ended. */
  target?: number;
  /** For each node of a list of up to 1,024, '0' plus its height. */
  heights?: string;
  nodes: SkiplistNode[];
}

export interface QuicklistNode extends Part {
  /** The index of its first element. */
  start: number;
  count: number;
  bytes: number;
  plain: boolean;
  first: string;
  last: string;
}

/** An event is `at` a node, and concerns `count` elements. A 'split' gives them to the new node `to`. */
export interface QuicklistFigure extends Traced<
  | 'skip'
  | 'read'
  | 'insert'
  | 'replace'
  | 'remove'
  | 'create'
  | 'split'
  | 'merge'
  | 'free'
  | 'free-head'
  | 'free-tail',
  { to: number }
> {
  kind: 'quicklist';
  count: number;
  nodeCount: number;
  limitBytes: number;
  limitEntries?: number;
  dropped: number;
  /** Of up to 1,024 nodes from each end. */
  lights: string;
  /** The node whose listpack is the next figure. */
  focus?: number;
  nodes: QuicklistNode[];
}

export interface StreamNode {
  followsGap: boolean;
  firstId: string;
  lastId: string;
  live: number;
  deleted: number;
  bytes: number;
  /** For each of up to 200 entries: 'p' if a group that is shown has it pending, 'x' if deleted, else 'e'. */
  cells: string;
  lights: string;
  lit?: Light;
  /** Only in the node that matters most. */
  entries?: (Part & { id: string; text: string; deleted: boolean })[];
  /** `groups[group]` has been given all up to the first `after` cells. */
  positions: { group: number; after: number }[];
}

export interface StreamGroup {
  name: string;
  lastDelivered: string;
  lag: number | null;
  pendingCount: number;
  /** Pending entries that the command took off the list. */
  released: number;
  pending: { id: string; consumer?: string; idleMs?: number; deliveries: number; lit?: Light }[];
}

export interface StreamTrim {
  maxLength?: number;
  minId?: string;
  /** How many went. */
  entries: number;
  nodes: number;
  stop: 'reached' | 'whole-node' | 'limit' | 'references';
}

/** An event is about the entry with the id `text`, which is cell `at` of `nodes[node]`. */
export interface StreamFigure extends Traced<
  'seek' | 'read' | 'insert' | 'remove' | 'trim' | 'deliver' | 'release',
  { text: string; node: number; group: number }
> {
  kind: 'stream';
  count: number;
  nodeCount: number;
  groupCount: number;
  trim?: StreamTrim;
  nodes: StreamNode[];
  groups: StreamGroup[];
}

/** An event covers `count` bits from `at` on, but the `count` of 'grow' is the bytes that there was room for. */
export type StringTrace = Traced<'read' | 'write' | 'found' | 'grow'>;

export interface StringFigure extends StringTrace {
  kind: 'string';
  encoding: 'int' | 'embstr' | 'raw';
  key: string;
  length: number;
  /** The allocation that holds the key, and the object's header in it. */
  objectBytes: number;
  objectHeader: number;
  /** The string's own header; an int has none. */
  header?: number;
  /** These three are for raw. `outgrew` is the room that it had before the command made more. */
  bufferBytes?: number;
  spare?: number;
  outgrew?: number;
  /** The bytes that `pieces` spell. */
  from: number;
  to: number;
  /** One for each character, `at` a byte. */
  pieces: { at: number; hex: string; text: string; lit?: Light }[];
}

export interface BitmapFigure extends StringTrace {
  kind: 'bitmap';
  /** In bytes, like `from`. */
  length: number;
  from: number;
  /** A bit, perhaps past the end. */
  focus?: number;
  hex: string;
  lights: string;
}

/** Each event is an element, which offered the rank `count` to the register `at`. */
export interface HyperLogLogFigure extends Traced<'raise' | 'keep'> {
  kind: 'hyperloglog';
  dense: boolean;
  bytes: number;
  estimate: number;
  /** 16,384 characters, each '0' plus a register. */
  registers: string;
}

export type Figure =
  | ListpackFigure
  | IntsetFigure
  | TableFigure
  | SkiplistFigure
  | QuicklistFigure
  | StreamFigure
  | StringFigure
  | BitmapFigure
  | HyperLogLogFigure;

export interface Picture {
  /** The command whose path is lit. */
  command: string | null;
  now: number;
  /** It touched too much for all to be kept: the middle of its path is not lit. */
  partial: boolean;
  key?: KeyInfo;
  /** The encoding, or for a HyperLogLog 'sparse' or 'dense'. */
  form?: string;
  /** The key just before the command converted it. */
  before?: { form: string; bytes: number; figures: Figure[] };
  /** Views of one value, the most telling first. For a key that is absent, its place in the database's table. */
  figures: Figure[];
}
