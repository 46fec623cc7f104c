const SUBSCRIPTION = /^([ps]?)(un)?subscribe$/i;
const ACKNOWLEDGEMENT = /^[*>]3\r\n\$\d+\r\n[ps]?(un)?subscribe\r\n/;
const MESSAGE = /^\*[34]\r\n\$\d+\r\n[ps]?message\r\n/;
const MONITORED_COMMAND = /^\+\d+\.\d{6} \[/;

/** Enough of a reply to tell what it is. */
export const headOf = (resp: Buffer): string => resp.toString('latin1', 0, 320);

/** What a connection listens to, and so which replies answer no command and which commands have several. */
export class Subscriptions {
  /** By the command's prefix: '' for channels, 'p' for patterns, 's' for shard channels. */
  readonly #names = new Map<string, Set<string>>();
  #monitoring = false;
  #tracking = false;
  #speaksResp3 = false;

  /** Whether the server may write without being asked. */
  get listening(): boolean {
    return this.#monitoring || this.#tracking || this.#subscribed;
  }

  get #subscribed(): boolean {
    return [...this.#names.values()].some(({ size }) => size > 0);
  }

  /** In RESP2 a subscriber may send only a few commands, and none has a reply that looks like a message. */
  isUnasked(reply: Buffer, [name = '']: readonly string[]): boolean {
    const head = headOf(reply);
    if (head.startsWith('>')) return !(SUBSCRIPTION.test(name) && ACKNOWLEDGEMENT.test(head));
    if (this.#monitoring && MONITORED_COMMAND.test(head)) return true;
    return !this.#speaksResp3 && this.#subscribed && MESSAGE.test(head);
  }

  /** Whether these are all of a command's replies. If so, takes note of what it has changed. */
  completes(replies: readonly Buffer[], [name = '', ...args]: readonly string[]): boolean {
    const head = replies[0] ? headOf(replies[0]) : '';
    const [, prefix, leaving] = SUBSCRIPTION.exec(name.toLowerCase()) ?? [];
    if (prefix === undefined || !ACKNOWLEDGEMENT.test(head)) {
      this.#note(name.toLowerCase(), args, head);
      return true;
    }
    this.#speaksResp3 = head.startsWith('>');
    const names = this.#names.get(prefix) ?? new Set();
    const subjects = args.length > 0 ? args : [...names];
    if (replies.length < subjects.length) return false;
    for (const subject of subjects) names[leaving ? 'delete' : 'add'](subject);
    this.#names.set(prefix, names);
    return true;
  }

  #note(name: string, args: readonly string[], head: string): void {
    if (name === 'reset' && head.startsWith('+RESET')) {
      this.#names.clear();
      this.#monitoring = this.#tracking = false;
    }
    if (!head.startsWith('+OK')) return;
    if (name === 'monitor') this.#monitoring = true;
    if (name === 'client' && /^tracking$/i.test(args[0] ?? '')) this.#tracking = /^on$/i.test(args[1] ?? '');
  }
}
