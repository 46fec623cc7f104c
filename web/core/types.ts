/**
 * What the engine reports.
 *
 * Key names and arguments are bytes. Here they are strings in which a byte that is not part of valid UTF-8
 * stands as the lone surrogate U+DC00 + byte, so that a name can always be given back to `call` or `inspect`.
 */
import type { DirectiveResult } from './directive-result.js';
import type { LuaTrace } from './lua-trace.js';
import type { Reply } from './resp.js';

export interface KeyInfo {
  name: string;
  /** As TYPE answers; 'none' when the key is absent. */
  type: string;
  /** As OBJECT ENCODING answers. */
  encoding: string | null;
  /** The encoding before the step; null if the key was absent then, and outside a step. */
  previousEncoding: string | null;
  /** Bytes of a string; fields, elements, members or entries of the other types. */
  length: number;
  /** MEMORY USAGE … SAMPLES 0 */
  bytes: number;
  ttlMs: number | null;
  /** Past its deadline: commands no longer see it, yet it still holds its memory. */
  expired: boolean;
}

/** What one letter of a complexity stood for in this run. */
export interface Size {
  /** Such as 'N'. */
  symbol: string;
  /** What it counts, such as 'key-length' or 'returned'. */
  quantity: string;
  value: number;
}

/** Why a value changed its encoding. */
export interface Conversion {
  key: string;
  from: string;
  to: string;
  /** Such as 'too-many-entries' or 'value-too-long'. */
  reason: string;
  /** The CONFIG parameter that was crossed, if any. */
  setting: string | null;
  limit: number;
  actual: number;
  /** The reason as an English sentence. */
  text: string;
  /** Inside `:repeat`, the `$i` at which it happened. */
  iteration: number | null;
}

/** A remark on a line of a script. Lines and columns count from 1; columns are in UTF-16 units. */
export interface Diagnostic {
  line: number;
  column: number;
  endColumn: number;
  severity: 'error' | 'warning';
  /** Such as 'unclosed-quote'. */
  id: string;
  /** The word that the remark is about, or ''. */
  subject: string;
  /** For 'other-version': the server that lacks the subject, and the release that brought it ('Redis 7.4'). */
  server?: string;
  since?: string;
  /** The remark as an English sentence. */
  text: string;
}

/** A remark on how a command was used. docs/cost.md lists the kinds, and when each is given. */
export interface Advice {
  /** Such as 'whole-hash' or 'big-key'. */
  id: string;
  /** The remark in English. */
  text: string;
  /** A line of a script to run in the command's place. */
  instead?: string;
  /** The big key. */
  key?: string;
  /** The size that made it matter: elements, or bytes for 'big-value'. */
  count?: number;
  /** What has taken a deprecated command's place, such as 'SET with NX'. */
  replacedBy?: string;
}

/** A walk along a compact encoding that the documented complexity does not mention. */
export interface HiddenScan {
  encoding: string;
  /** How many entries it passed. A field and its value are two, as are a member and its score. */
  entries: number;
}

/** Why two correct servers can answer the same commands differently: 'server' is its build, its set-up or its past. */
export type Variation = 'order' | 'chance' | 'clock' | 'server';

/** Time that may have passed before a command, with no line of the transcript to say so. */
export interface UnrecordedWait {
  durationMs: number;
  db: number;
  /** It passed for these alone, since it may have been before the others were written. With none, for all. */
  keys: string[];
}

/** Whether a real server could have given the output that a transcript records: see docs/checking.md. */
export interface Judgement {
  verdict: 'right' | 'wrong' | 'unjudged';
  /** Why it is unjudged. */
  cause: Variation | 'left-out' | 'depends' | 'version' | 'setup' | 'format' | null;
  /** For 'left-out' and 'depends', the command that kvlab leaves out. */
  subject: string | null;
  /** Where the output ends, unless it is wrong. Later lines are other replies, or the author's own. */
  lastLine: number;
  /** To write in place of a wrong output, if the Step's `text` would contradict earlier outputs too. */
  truth: string | null;
  /** A recorded stream id that is wrong since it is not above the one before it. */
  staleId: string | null;
  /** After one of these, a wrong output may be right. The shortest come first. */
  waits: UnrecordedWait[];
  /** The command gave a date that the lab's clock has passed. This start of the clock is before it. */
  earlierStart: number | null;
}

/** A state of a connection: after MULTI, after a subscription, or after MONITOR. */
export type ClientMode = 'transaction' | 'subscribed' | 'monitor';

/** One command or directive that a script ran. A command that blocks gets its Step when it is answered. */
export interface Step {
  /**
   * 'console': a word of the console itself (HELP, CLEAR, QUIT, EXIT), or, with no `argv`, only its warnings.
   * 'message': what a client was sent unasked, such as a published message; it has no `argv`.
   * 'invalid': a line that could not run. 'stalled': a command that would wait for ever, which ends the run.
   */
  kind: 'command' | 'directive' | 'console' | 'invalid' | 'stalled' | 'message';
  line: number;
  /** `script.slice(start, end)` is its statement as written, without a prompt or a last comment. Empty for a message. */
  span: { start: number; end: number };
  client: string;
  /** The database that the client had selected when it sent this, and in which `keys` are. */
  db: number;
  /** The node that answered, or that a directive acted on, such as 'n1'. Null on a real server. */
  node: string | null;
  /** Those that a script's client followed to reach that node, in order. */
  redirections: { kind: 'MOVED' | 'ASK'; slot: number; from: string }[];
  /** Those that the client was in when it sent the command. Empty if it sent none, and on a real server. */
  modes: ClientMode[];
  argv: string[];
  /** The command's name, such as 'OBJECT ENCODING'; for `:repeat`, the repeated one. Null if there is none. */
  command: string | null;
  /** The command that was sent, with its variables replaced: for `:repeat`, the last one. Empty if none was. */
  words: string[];
  /**
   * What `lab.call` would return, with an error as a ReplyError. For `:repeat` it is the first error or else the last
   * reply, and for 'message' a list of the messages. Undefined if there is none, or it is too long to print. In a run
   * that cuts `text`, it is cut too.
   */
  reply: Reply | undefined;
  /** It has not run, but joined a transaction. */
  queued: boolean;
  /** What a real server's reply would depend on, in this run; through a transaction or a script too. */
  varies: Variation[];
  /** The Redis command, such as 'JSON.SET', that this one or its script called and that kvlab does not implement. */
  leftOut: string | null;
  /** A command left out earlier, for want of which this reply is not a real server's: it reads that one's keys. */
  dependsOn: string | null;
  /** With `leftOut` or `dependsOn`, the lines under it in a transcript, as they are written. Null if there are none. */
  recorded: string | null;
  /** Of a transcript's command, in a run that is `judged`. */
  judgement?: Judgement;
  /** Null unless it is a directive. */
  result: DirectiveResult | null;
  /** As the terminal prints it, without a last newline. Empty for most directives. */
  text: string;
  /** Lines cut from the end of `text`; 0 unless the run was given a limit. */
  omittedLines: number;
  error: boolean;
  /** As documented, such as 'O(N)'; '' if no command ran (one queued by MULTI has not), and for a script. */
  complexity: string;
  sizes: Size[];
  hiddenScan: HiddenScan | null;
  /** Entries and nodes that this run visited, moved or freed on the main thread: counted, not guessed. */
  work: number;
  /** The most work done in one turn of the thread: for `:repeat`, that of its costliest command. */
  peakWork: number;
  /** The same for what it left to a background thread, as UNLINK does. No part of `work` or `micros`. */
  backgroundWork: number;
  /** Estimated time on a real server. */
  micros: number;
  /** What the estimate is made from, by kind. The kinds belong to the model, and change with it. */
  counts: Record<string, number>;
  /** The keys that it named, afterwards. */
  keys: KeyInfo[];
  conversions: Conversion[];
  advice: Advice[];
  diagnostics: Diagnostic[];
  /** Null unless Lua ran, or failed to compile. For `:repeat`, that of the last round. */
  lua: LuaTrace | null;
  /** The lab's clock when the step ended, in Unix milliseconds. */
  time: number;
  /** How far the clock moved during the step: an `:advance`, or a blocked command's wait. */
  elapsedMs: number;
}

/** One piece of a value, as printable text: control and non-UTF-8 bytes are escaped, long text ends in '…'. */
export interface Item {
  /** A hash's field, a list's index, a set's or sorted set's member, a stream's id, a string's offset. */
  name: string;
  /** The field's value, the element, the score, the entry's fields, the bytes; '' in a set. */
  value: string;
  /** A hash field's own time to live. */
  ttlMs: number | null;
  /** Set on a field that is past its deadline: commands no longer see it, yet it still holds its memory. */
  expired?: boolean;
}

export interface InspectOptions {
  /** Such as 'n2'. Unless given, the one that has the key in a cluster, or else that of the client 'main'. */
  node?: string;
  db?: number;
  /** The first item wanted, from 0. */
  offset?: number;
  /** 100 unless given; at most 1,000. */
  limit?: number;
}

export interface Inspection extends KeyInfo {
  /** Figures read from the value's inner structure, such as `buckets` or `nodes`. */
  layout: Record<string, number>;
  /** How many items there are on all pages. */
  total: number;
  offset: number;
  items: Item[];
}
