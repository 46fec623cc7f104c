/** What engine/lab/picture writes. Not part of the package's API. A user's text in it is printable and cut short. */
import type { KeyInfo } from './types.js';

export interface PictureQuery {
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

/** `count` positions were taken out, just before what is now at `at`. */
export interface Removal {
  at: number;
  count: number;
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

export interface ListpackFigure {
  kind: 'listpack';
  of: 'hash' | 'list' | 'set' | 'zset';
  /** Entries for each element. */
  stride: number;
  count: number;
  bytes: number;
  header: string;
  /** In bytes. */
  removals: Removal[];
  entries: ListpackEntry[];
  /** Of up to 8,190 entries, from this index on. */
  lightsFrom: number;
  lights: string;
}

export interface IntsetFigure {
  kind: 'intset';
  count: number;
  width: number;
  bytes: number;
  header: string;
  /** Of the last binary search. */
  probes: number;
  widened: boolean;
  removals: Removal[];
  entries: (Part & { text: string; hex: string; probe?: number })[];
}

export interface Bucket extends Part {
  /** The first few of its `length` entries. */
  chain: { text: string; lit?: Light; ghost?: true }[];
  length: number;
  removed: boolean;
}

export interface TableFigure {
  kind: 'table';
  of: 'hash' | 'set' | 'zset' | 'keys';
  /** Entries that the command carried from the old table to the new. */
  moved: number;
  /** Of the name that was looked up. */
  hash?: number;
  cursor?: { from: string; to: number; buckets: number };
  /** The old one and the new during a rehash. After a scan, `buckets` are in the order of its visits. */
  tables: { size: number; used: number; buckets: Bucket[] }[];
}

export interface SkiplistNode extends Part {
  text: string;
  score: string;
  height: number;
  /** The level, from 0, on which the last search stepped to it, or from which it looked and went down. */
  reachedOn?: number;
  tooFarOn?: number;
}

export interface SkiplistFigure {
  kind: 'skiplist';
  count: number;
  levels: number;
  /** Nodes that the last search read. */
  compared: number;
  /** The rank at which it ended. */
  target?: number;
  removals: Removal[];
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

export interface QuicklistFigure {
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

export interface StreamFigure {
  kind: 'stream';
  count: number;
  nodeCount: number;
  groupCount: number;
  trim?: StreamTrim;
  nodes: StreamNode[];
  groups: StreamGroup[];
}

export interface StringFigure {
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
  pieces: { text: string; lit?: Light }[];
}

export interface BitmapFigure {
  kind: 'bitmap';
  /** In bytes, like `from` and `rowBytes`. */
  length: number;
  from: number;
  rowBytes: number;
  /** A bit, perhaps past the end. */
  focus?: number;
  hex: string;
  lights: string;
}

export interface HyperLogLogFigure {
  kind: 'hyperloglog';
  dense: boolean;
  bytes: number;
  estimate: number;
  /** 16,384 characters, each '0' plus a register. */
  registers: string;
  /** What the last few elements came to. */
  offers: { index: number; rank: number; raised: boolean }[];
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
