/** Questions about a lab that change nothing in it. engine/lab/queries.cpp answers each under the same name. */
import type { NodeReport, CommandDoc, KeyPage, KeyQuery, LabStatus, RdbHeader } from './engine-types.js';
import type { GrowthSample, PrefixReport } from './memory-types.js';
import type { Picture, PictureQuery } from './picture-types.js';
import type { Argument } from './resp.js';
import type { ServerName } from './servers.js';
import { isBytes } from './text.js';
import type { Diagnostic, Inspection, InspectOptions } from './types.js';

/** Without a `node`, a query is about the one that has its key in a cluster, or else that of 'main'. */
interface Queries {
  status(): LabStatus;
  commands(): CommandDoc[];
  /** What is wrong with a script, without running it. */
  lint(query: { script: string }): Diagnostic[];
  keys(query?: KeyQuery): KeyPage;
  /** The numbers of those that hold keys. */
  databases(query?: { node?: string }): number[];
  inspect(query: { key: string | Uint8Array } & InspectOptions): Inspection;
  /** The memory of the keys that begin with `prefix`, by their next segment. It walks every key. */
  prefixes(query: { prefix: string; db?: number; node?: string }): PrefixReport;
  /** The sizes that a key has had in pictured runs. */
  growth(query: { key: string; db?: number; node?: string }): GrowthSample[];
  /** What each node holds. It walks every key. */
  nodes(): NodeReport;
  picture(query?: PictureQuery): Picture;
  /** A key that this server and its format cannot hold, if there is one. It walks every key. */
  keyBeyond(query: { server: ServerName }): { key: string | null };
  rdbHeader(query: { file: Uint8Array }): RdbHeader;
}

export type QueryName = keyof Queries;
export type QueryArguments<Name extends QueryName> = Parameters<Queries[Name]>;
export type QueryAnswer<Name extends QueryName> = ReturnType<Queries[Name]>;

const MAX_PAGE = 1000;
const LAST_OFFSET = 2 ** 32 - 1;

export function whole(name: string, value: number, max = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && value >= 0 && value <= max) return value;
  throw new RangeError(`${name} must be a whole number from 0 to ${max}, not ${String(value)}.`);
}

/** The arguments that mean the same in every query are checked here. */
function toArgument(name: string, value: unknown): Argument {
  if (name === 'offset') return whole(name, value as number, LAST_OFFSET);
  if (name === 'limit') return whole(name, Math.min(value as number, MAX_PAGE));
  return isBytes(value) ? value : String(value);
}

/** A query as the engine takes it: its name, then the name and the value of each argument. */
export const queryWords = (name: QueryName, query: object = {}): Argument[] => [
  name,
  ...Object.entries(query).flatMap(([key, value]) =>
    value === undefined ? [] : [key, toArgument(key, value)],
  ),
];
