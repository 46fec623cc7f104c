/** One connection of the code under test, as the simulation sees it. */
import type { Step } from './schedule.js';
import type { StoryEntry } from './story.js';

/** Why a connection has ended. After any but the last, its library may go on sending. */
export type Loss = 'dropped' | 'refused' | 'died';

/** The client library's side. Replies come in the order of the commands. */
export interface Library {
  reply(frames: Uint8Array): void;
  message(frames: Uint8Array): void;
  /** No command that is unanswered will be answered. */
  lose(loss: Loss): void;
}

export interface Request {
  words: readonly string[];
  /** Finds the line that sent it, which is worth the time only for a story. */
  line: () => number | null;
}

export const nameOf = ({ words }: Request): string => words[0]!.toUpperCase();

const SCRIPTS = /^(EVAL|FCALL)/;

export class Client {
  /** Sent, and not yet run. */
  readonly queue: (Request & { arrivesAt: number })[] = [];
  /** What the server has not answered yet. */
  running: { request: Request; entry: (StoryEntry & { kind: 'command' }) | null } | null = null;
  /** The head of the queue is on its way, or waits to be chosen. */
  approach: { cancel(): void } | null = null;
  /** Replies to a transaction, which are passed on together. */
  withheld: Uint8Array[] = [];
  isInTransaction = false;
  /** What befalls it when the server has answered. */
  ending: 'dies-after' | 'lost-reply' | null = null;
  /** The lab knows it only once it has run a command. */
  isKnown = false;
  isClosed = false;
  /** Its connection has ended, and its library has yet to hear of it. */
  isLosing = false;
  /** What has reached it while it was frozen. */
  readonly unheard: (() => void)[] = [];
  frozenUntil = 0;
  /** When the last thing that was sent to it arrives. */
  hearsAt = 0;
  /** Keys that it has made as locks are made, and the one that it has just read. */
  readonly #leases = new Set<string>();
  #lastRead: string | undefined;

  constructor(
    readonly name: string,
    readonly library: Library,
    readonly node: string | undefined,
  ) {}

  /** `holdsToken` says whether a key's value is one of these words, which is how a script's lock shows. */
  noteAnswer(
    request: Request,
    isWrite: boolean,
    succeeded: boolean,
    holdsToken: (key: string, words: string[]) => boolean,
  ): void {
    const name = nameOf(request);
    const [, key = '', ...rest] = request.words;
    const isScript = SCRIPTS.test(name);
    this.#lastRead = isWrite || isScript ? undefined : key;
    if (!succeeded || this.isInTransaction) return;
    if (name === 'SETNX' || (name === 'SET' && rest.slice(1).some((word) => /^nx$/i.test(word))))
      this.#leases.add(key);
    else if (isScript && rest[1] && holdsToken(rest[1], rest.slice(2))) this.#leases.add(rest[1]);
  }

  /**
   * The keys whose expiry before this request could do harm. A pause anywhere else would only let a rate limit's window
   * pass, and have sound code blamed for it.
   */
  reliedOn(request: Request): string[] {
    const actsOnRead = request.words[1] === this.#lastRead && !SCRIPTS.test(nameOf(request));
    return [...this.#leases, ...(actsOnRead && this.#lastRead ? [this.#lastRead] : [])];
  }
}

export interface RunnableStep extends Step {
  client: Client | null;
  line: () => number | null;
  run(): void;
}
