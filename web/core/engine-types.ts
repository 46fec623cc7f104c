/** What kvlab's own hosts (playground, command line) exchange with the engine. Not part of the package's API. */
import type { LostWrites } from './directive-result.js';
import type { ServerName } from './servers.js';
import type { ClientMode, KeyInfo, Step } from './types.js';

export interface EngineOptions {
  seed?: number;
  now?: number;
  as?: ServerName;
  deny?: readonly string[];
  databases?: number;
  /** The host keeps the clock in step with real time, so `:reset` does not turn it back. */
  runningClock?: boolean;
}

/** The process that a lab has to itself: engine/base/process.hpp. No method may throw, or use the lab. */
export interface EngineProcess {
  readonly hasDumpFile: boolean;
  /** Its absolute path, with forward slashes; '' if there is none. */
  readonly dumpPath: string;
  /** The operating system's number for the process. */
  readonly id: number;
  /** The server in whose format that file must stay, whatever the lab answers as. */
  readonly dumpFormat?: ServerName;
  /** The bytes are only lent. True once they are on the disk. */
  writeDumpFile(file: Uint8Array): boolean;
  realTime(): number | undefined;
  isInterrupted(): boolean;
  shutDown(): void;
}

/** What the start of an RDB file says. */
export interface RdbHeader {
  /** Of the format; 0 if it is no RDB file. */
  version: number;
  /** Whether it is in a format that kvlab writes. */
  isOwnFormat: boolean;
  writer: string | null;
  /** The one that is most like the writer. */
  server: ServerName;
  /** The newest one whose files the writer reads, if there is one. */
  format: ServerName | null;
  /** The moment at which it was saved, in Unix milliseconds, if it has one that matters. */
  opensAt: number | null;
  /** What the clock of the lab that wrote it showed then. For a server's file it is the same. */
  writersClock: number | null;
  /** By how much its times are ahead of those that they would be loaded as, in this lab. */
  shift: number;
  /** kvlab wrote it, with times that were not behind real time. */
  inRealTime: boolean;
}

export interface ConnectOptions {
  /** engine/lab/connections.hpp describes them. */
  style?: 'plain' | 'paced' | 'enveloped';
  /** That of the node; the first unless given. */
  place?: number;
  /** The two ends, as 'ip:port'. */
  address?: string;
  localAddress?: string;
}

export interface RunOptions {
  /** Who sends the lines, until a `:client`. 'main' unless given. */
  client?: string;
  /** Print bytes above 127 as `\xNN`, exactly as redis-cli does. */
  escape?: boolean;
  /** Cut each reply's text to this many lines, and each line to a readable length. */
  maxLines?: number;
  /**
   * For a prompt: a client that is blocked at the end of the script stays blocked, and the run is 'waiting'
   * until another client or the clock frees it. Otherwise the run moves the clock to the timeout itself.
   */
  interactive?: boolean;
  /** Trace its commands, so that pictures can light what the last one touched. */
  pictured?: boolean;
  /** 2 unless given. In grammar 1 a statement takes one line and its heredocs, and only `#` starts a comment. */
  grammar?: 1 | 2;
  /** Give each command of a transcript a `judgement` of its recorded output. */
  judged?: boolean;
  /** Commands with nothing to tell but their replies share a step, which has only their `text`. `resume` stops at 64 KB. */
  terse?: boolean;
}

/** How much one `resume` may do. */
export interface RunBudget {
  /** Lines of the script to finish. */
  statements?: number;
  /** Commands to run, those of `:repeat` included. */
  commands?: number;
}

export interface RunProgress {
  /** The steps that ended since the last report. */
  steps: Step[];
  /** 'running': out of budget. 'waiting': see `interactive`. 'quit': done, by QUIT or EXIT. */
  state: 'running' | 'waiting' | 'done' | 'quit';
  /** Who sends the next line. */
  client: string;
  /** The line that runs next or is under way; null after the last. */
  nextLine: number | null;
  /** That of the statement on the next line, as a Step has it. */
  nextSpan?: Step['span'];
  /** Set in the middle of a `:repeat` or a leading count. */
  repeat: { done: number; total: number } | null;
}

export interface ClientStatus {
  name: string;
  db: number;
  /** The one that it waits on, or would send to. */
  node: string;
  modes: ClientMode[];
  /** `until` is null if it waits without a timeout. */
  blocked: { command: string; keys: string[]; until: number | null } | null;
}

export interface NextEvent {
  at: number;
  /**
   * 'expiry': a key's time is up. 'collection': active expiry frees it. 'timeout': a wait ends.
   * 'field-expiry' and 'field-collection': the same for a field of the hash that is the subject.
   * 'snapshot': a save point is reached. 'flush': the log reaches the disk. 'replication': the replica gets a change.
   */
  kind:
    | 'expiry'
    | 'collection'
    | 'field-expiry'
    | 'field-collection'
    | 'timeout'
    | 'snapshot'
    | 'flush'
    | 'replication';
  /** The key or the client, if there is one. */
  subject: string;
}

export interface Expiration {
  key: string;
  db: number;
  at: number;
  /** 'passive': a command touched it. 'active': the background cycle found it. */
  mechanism: 'passive' | 'active';
}

/** `pending` counts the writes that have not reached the replica. */
export interface ReplicaLag {
  lagMs: number;
  pending: number;
}

export interface NodeStatus {
  /** 'n2', 'replica', 'n2-replica', or 'n2-old' for a primary that a failover has replaced. */
  name: string;
  /** From 0: which primary it is, or stands beside. */
  shard: number;
  role: 'primary' | 'replica' | 'former';
  /** From 0. It gives the port, and a connection is made to it. */
  place: number;
  port: number;
  isStopped: boolean;
  isCutOff: boolean;
  /** It takes no connections: it is stopped, or a fault has it down. */
  refuses: boolean;
  /** How far its clock is ahead of the lab's. */
  skewMs: number;
  keys: number;
  /** Null unless it is a replica. */
  behind: ReplicaLag | null;
}

/** What is not about the whole lab is about `node`. */
export interface LabStatus {
  now: number;
  /** Where the clock started. */
  startedAt: number;
  /** Goes up at each `:reset`. */
  generation: number;
  /** The named clients, 'main' first. */
  clients: ClientStatus[];
  nextEvent: NextEvent | null;
  /** False after DEBUG SET-ACTIVE-EXPIRE 0. */
  activeExpiry: boolean;
  /** Keys freed so far by each mechanism, and the last 20 of them, oldest first. */
  expired: { passive: number; active: number; recent: Expiration[] };
  /** As INFO has them. `limit` is maxmemory, 0 for none. The counts start again when the server does. */
  memory: Record<'used' | 'limit' | 'hits' | 'misses' | 'evicted' | 'expired', number> & { policy: string };
  replica: ReplicaLag | null;
  /** The one that the client 'main' would send to. */
  node: string;
  nodes: NodeStatus[];
  /** How many `:fault`s are in force. */
  faults: number;
  /** How many there are. */
  databases: number;
  /** True after `:cluster`. */
  cluster: boolean;
  /** What it answers as. */
  server: ServerName;
  /** In upper case: 'KEYS', 'CONFIG SET'. */
  denied: string[];
}

export interface NodeReport {
  nodes: {
    name: string;
    /** By MEMORY USAGE. */
    bytes: number;
    /** For a replica, what a failover would lose. */
    inFlight: LostWrites;
    /** At most five, the heaviest first. */
    biggest: { name: string; slot: number; bytes: number }[];
  }[];
  /** Of a cluster's slots, in order. */
  ranges: { first: number; last: number; shard: number }[];
  /** The slots that are moving between shards, with how many keys have yet to go. */
  moves: { slot: number; from: number; to: number; left: number }[];
}

export interface KeyQuery {
  node?: string;
  db?: number;
  /** A glob, as for KEYS. */
  pattern?: string;
  offset?: number;
  /** At most 1,000. */
  limit?: number;
  /** A key whose place in the list is wanted. */
  locate?: string;
}

export interface ListedKey extends KeyInfo {
  /** Its time to live when its deadline was set, or loaded from a file. */
  fullTtlMs: number | null;
  /** That of the hash's field which expires first. */
  fieldTtlMs?: number | null;
}

export interface KeyPage {
  /** Keys in the database, expired ones that still hold memory included. */
  total: number;
  /** MEMORY USAGE of them all. */
  bytes: number;
  /** How many fit the pattern. */
  matched: number;
  /** By name; false when more than 50,000 match, which come in the table's own order. */
  sorted: boolean;
  offset: number;
  /** The index of the key that was to be located, if it fits the pattern. */
  located?: number | null;
  keys: ListedKey[];
}

/** A command or a directive, for help, hints and completion. */
export interface CommandDoc {
  /** 'HSET', 'OBJECT ENCODING' or ':advance'. */
  name: string;
  /** As Redis groups them ('string', 'hash', 'sorted-set', 'generic', …), or 'directive'. */
  group: string;
  /**
   * The name, then the arguments: `UPPER` or a sign is typed as it is, `lower-case` is a placeholder, `[a]` is
   * optional, `<a|b>` and `[a|b]` choose, and `[a b ...]` repeats. A placeholder that stands for a key is
   * `key`, `source`, `destination` or `newkey`.
   */
  syntax: string;
  summary: string;
  complexity: string;
  /** What to use instead of a deprecated command. */
  replacedBy: string | null;
  /** Whose releases `since` and `optionVersions` give. */
  vendor: 'Redis' | 'Valkey';
  /** The release that brought it, such as '6.2.0'. Null for directives and DEBUG's subcommands. */
  since: string | null;
  /**
   * The arguments that came later. `option` is a keyword ('GET'), a placeholder ('count'), or a whole choice by
   * the first word of each branch ('NX|XX'). A branch that came after its choice has an entry of its own, further on.
   */
  optionVersions: { option: string; since: string }[];
}
