/** How a lab is to start, as the commands and directives that make it so. */
import { whole } from './queries.js';

export const MAX_SHARDS = 16;

export interface LabSetup {
  /** How many primaries its cluster has, from 1 to 16, as by `:cluster`. */
  cluster?: number;
  /** How many independent servers it has, from 1 to 16, as by `:nodes`. */
  nodes?: number;
  /** With 1, each primary has a replica with no lag. */
  replicas?: number;
  /** Settings of every node, as CONFIG SET takes them: `{ maxmemory: '10mb', appendonly: 'yes' }`. */
  config?: Readonly<Record<string, string | number>>;
}

function shardCount(name: string, count: number): string {
  if (Number.isInteger(count) && count >= 1 && count <= MAX_SHARDS) return String(count);
  throw new RangeError(
    `${name} must be a whole number from 1 to ${MAX_SHARDS}, not ${JSON.stringify(count)}.`,
  );
}

function settingCommands(config: NonNullable<LabSetup['config']>): string[][] {
  if (Object.prototype.toString.call(config) !== '[object Object]')
    throw new TypeError("config is an object of settings, such as { maxmemory: '10mb' }.");
  return Object.entries(config).map(([name, value]) => {
    if (typeof value === 'string' || typeof value === 'number') return ['CONFIG', 'SET', name, String(value)];
    throw new TypeError(`The setting ${name} must be a string or a number; a switch is 'yes' or 'no'.`);
  });
}

/** The settings come first, since a new node copies them. */
export function setupLines({ cluster, nodes, replicas = 0, config = {} }: LabSetup): string[][] {
  if (cluster !== undefined && nodes !== undefined)
    throw new TypeError('A lab is either a cluster or independent nodes, not both.');
  const replicated = whole('replicas', replicas, 1) * (cluster ?? nodes ?? 1);
  return [
    ...settingCommands(config),
    ...(cluster === undefined ? [] : [[':cluster', shardCount('cluster', cluster)]]),
    ...(nodes === undefined ? [] : [[':nodes', shardCount('nodes', nodes)]]),
    ...Array.from({ length: replicated }, (_, shard) => [':replica', `n${shard + 1}`, 'lag', '0ms']),
  ];
}
