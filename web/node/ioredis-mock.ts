/**
 * `kvlab/ioredis`: what the package `ioredis` exports, with each client connected to a lab. It is the user's own ioredis,
 * taken from the files behind its entry point, since a test runner has put this module in that one's place.
 */
import { createRequire } from 'node:module';
import type * as IORedis from 'ioredis';
import type { Lab, LabOptions } from '../api/lab.js';
import { createLab } from './index.js';
import { connectorTo, type ClientOptions } from './ioredis-connector.js';

const load = createRequire(createRequire(import.meta.url).resolve('ioredis/built/Redis.js'));
const part = <Name extends keyof typeof IORedis>(path: string): (typeof IORedis)[Name] =>
  (load(path) as { default: (typeof IORedis)[Name] }).default;

const CLUSTER_SHARDS = 3;
const FIRST_NODE = { host: '127.0.0.1', port: 6379 };

/** As in ioredis-mock, clients of one address share their data. */
const labs = new Map<string, Promise<Lab>>();
const labsOfClients = new WeakMap<object, Promise<Lab>>();

function labAt(address: string, options?: LabOptions): Promise<Lab> {
  const lab = labs.get(address) ?? createLab({ clock: 'system', ...options });
  labs.set(address, lab);
  return lab;
}

const addressOf = ({ host = FIRST_NODE.host, port = FIRST_NODE.port, path }: ClientOptions): string =>
  path ?? `${host === 'localhost' ? FIRST_NODE.host : host}:${port}`;

/** The lab that a client talks to, for its clock, faults and snapshots. With no client, that of localhost:6379. */
export const labOf = (client?: IORedis.Redis | IORedis.Cluster): Promise<Lab> =>
  (client && labsOfClients.get(client)) ?? labAt(addressOf((client?.options ?? {}) as ClientOptions));

/** ioredis-mock's option `data`. A Map is its sorted set, of `{ score }` by member. */
function commandFor(key: string, value: unknown): unknown[] {
  if (Array.isArray(value)) return ['RPUSH', key, ...(value as unknown[])];
  if (value instanceof Set) return ['SADD', key, ...(value as Set<unknown>)];
  if (value instanceof Map) {
    const members = [...(value as Map<string, { score: number }>)];
    return ['ZADD', key, ...members.flatMap(([member, { score }]) => [score, member])];
  }
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return ['SET', key, value];
  return ['HSET', key, ...Object.entries(value as Record<string, unknown>).flat()];
}

function fill(lab: Lab, data: object, { db = 0, keyPrefix = '' }: IORedis.RedisOptions): void {
  lab.call('SELECT', db);
  for (const [name, value] of Object.entries(data)) {
    const words = commandFor(keyPrefix + name, value);
    lab.call('DEL', keyPrefix + name);
    if (words.length > 2) lab.call(...words.map((word) => (Buffer.isBuffer(word) ? word : String(word))));
  }
  lab.call('SELECT', 0);
}

/** A lab has no TLS, and does not know the passwords of the server that it stands for. */
const NOT_FOR_A_LAB = { tls: undefined, username: undefined, password: undefined, sentinels: undefined };

type MockOptions = IORedis.RedisOptions & { data?: object };
const RealRedis = part<'Redis'>('./Redis.js');
const { parseOptions } = RealRedis.prototype as unknown as { parseOptions(...args: unknown[]): void };

export class Redis extends RealRedis {}

// Only after this step are the constructor's many forms of arguments one object, and nothing has connected yet.
Object.assign(Redis.prototype, {
  parseOptions(this: { options: MockOptions }, ...args: unknown[]): void {
    parseOptions.apply(this, args);
    const { data, ...options } = this.options;
    const lab = labAt(addressOf(options));
    const filled = data ? lab.then((each) => (fill(each, data, options), each)) : lab;
    this.options = { ...options, ...NOT_FOR_A_LAB, Connector: connectorTo(() => filled) };
  },
});

/** A cluster of three primaries, whatever nodes it is given. */
export class Cluster extends part<'Cluster'>('./cluster/index.js') {
  constructor(nodes: IORedis.ClusterNode[], options: IORedis.ClusterOptions = {}) {
    const lab = labAt(`cluster ${JSON.stringify(nodes)}`, { cluster: CLUSTER_SHARDS });
    const redisOptions = { ...options.redisOptions, ...NOT_FOR_A_LAB, Connector: connectorTo(() => lab) };
    super([FIRST_NODE], { ...options, natMap: undefined, redisOptions } as never);
    labsOfClients.set(this, lab);
  }
}

export const Command = part<'Command'>('./Command.js');
export const Pipeline = part<'Pipeline'>('./Pipeline.js');
export const ScanStream = part<'ScanStream'>('./ScanStream.js');
export const AbstractConnector = part<'AbstractConnector'>('./connectors/AbstractConnector.js');
export const { ReplyError } = load('redis-errors') as { ReplyError: ErrorConstructor };

// In CommonJS the class is the module, as ioredis's is.
Object.assign(Redis, load('./errors/index.js'), {
  Command,
  Pipeline,
  ScanStream,
  AbstractConnector,
  ReplyError,
  labOf,
});
Object.defineProperties(Redis, {
  Cluster: { value: Cluster, enumerable: true },
  Redis: { value: Redis, enumerable: true },
  default: { value: Redis, enumerable: true },
});

export default Redis;
