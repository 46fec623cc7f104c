import { whole } from '../core/queries.js';
import { checkOptionNames } from './options.js';

/** What goes wrong, and for which requests. It needs `delayMs`, or one of the five failures, or both. */
export interface Fault {
  /** Only this command, such as 'GET', 'CLIENT' or 'CLIENT LIST'. */
  command?: string;
  /** Only commands that name a key that fits this glob. */
  key?: string;
  /** Only the client of this name, from CLIENT SETNAME or `:client`. */
  client?: string;
  /** Only on this node, such as 'n2'. */
  node?: string;
  /** Lets so many matching requests pass first. */
  after?: number;
  /** Ends after so many. */
  times?: number;

  /** The command waits this long on the lab's clock before anything else happens to it. */
  delayMs?: number;
  /** It does not run, and this is its reply, such as 'LOADING Redis is loading the dataset in memory'. */
  error?: string;
  /** It runs, and then the connection drops. */
  loseReply?: boolean;
  /** The connection drops, and it does not run. */
  drop?: boolean;
  /** The same, and with no filter but `node` all connections end at once. The data stays. */
  down?: boolean;
  /** It waits, with no reply, until the fault is removed. */
  silent?: boolean;
}

const TEXTS = ['command', 'key', 'client', 'node', 'error'] as const;
const COUNTS = ['after', 'times', 'delayMs'] as const;
const SWITCHES = ['loseReply', 'drop', 'down', 'silent'] as const;

/** The settings of a `:fault`. */
export function faultWords(fault: Fault): string[] {
  checkOptionNames('fault', fault, [...TEXTS, ...COUNTS, ...SWITCHES]);
  const words: string[] = [];
  for (const name of TEXTS) {
    const text = fault[name];
    if (text === undefined) continue;
    if (typeof text !== 'string' || text === '')
      throw new TypeError(`A fault's ${name} is a string that is not empty.`);
    words.push(name, text);
  }
  for (const name of COUNTS) {
    const count = fault[name];
    if (count !== undefined) words.push(name, String(whole(name, count)));
  }
  for (const name of SWITCHES) {
    if (typeof (fault[name] ?? false) !== 'boolean')
      throw new TypeError(`A fault's ${name} is true or false.`);
    if (fault[name]) words.push(name);
  }
  const failures = (['error', ...SWITCHES] as const).filter((name) => fault[name]);
  if (failures.length > 1) throw new TypeError(`A fault does one thing, not ${failures.join(' and ')}.`);
  if (failures.length === 0 && fault.delayMs === undefined)
    throw new TypeError(`A fault needs delayMs, or one of error, ${SWITCHES.join(', ')}.`);
  return words;
}
