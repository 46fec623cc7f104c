import words from '#words/page/terminal';
import type { RunProgress } from '../../core/engine-types.js';
import { toWord } from '../../core/text.js';
import type { Step } from '../../core/types.js';
import {
  directiveName,
  FIRST_CLIENT,
  promptText,
  reconnection,
  wasCancelled,
} from '../../ui/console-text.js';
import type { Run, Session } from '../../worker/session.js';
import { isOutage } from '../../ui/moment-text.js';
import { ClientTab, type TabHost } from './client-tab.js';
import { FollowedRun } from './followed-run.js';
import { readInput, type Input } from './input.js';
import { prose, span } from './layout.js';
import { History } from './line-editor.js';
import { echoLine, replyLines } from './step-lines.js';
import { touchScreen } from './touch-screen.js';
import { handleInput, interrupt } from './typing.js';

/** A wait that a person notices. */
const SLOW_MS = 300;

const interruptMark = (): string => (touchScreen.matches ? '' : '^C ');

export interface TabSetListener {
  /** The tabs, their marks or the active one may have changed. */
  changed(): void;
  /** Output that answers what was typed, for screen readers. */
  announce(lines: string[]): void;
}

/** The terminal's tabs: sends what is typed to the lab, and each step of any run to its client's tab. */
export class TabSet implements TabHost {
  readonly history = new History();
  readonly runs = new Map<Run, FollowedRun>();
  readonly tabs = new Map<string, ClientTab>();
  active: ClientTab;
  #generation: number;
  /** Old steps are being shown again: they are no news. */
  #recalling = false;
  #inputs = Promise.resolve();
  /** Goes up when the inputs that wait for their turn are dropped. */
  #flushes = 0;

  constructor(
    readonly session: Session,
    private readonly listener: TabSetListener,
  ) {
    this.#generation = session.status.generation;
    this.active = this.#tabOf(FIRST_CLIENT);
    this.onStatus();
  }

  receive(data: string): void {
    const input = readInput(data);
    if (input) this.type(input);
  }

  /** Inputs are taken strictly in order, each by the tab that is active when its turn comes. */
  type(input: Input): void {
    const flushes = this.#flushes;
    const overdue = input === 'interrupt' ? setTimeout(() => this.#breakIn(), SLOW_MS) : undefined;
    this.#inputs = this.#inputs
      .then(async () => {
        clearTimeout(overdue);
        if (flushes !== this.#flushes) return;
        const tab = this.active;
        const script = await handleInput(tab, input, this.session);
        if (script !== undefined) await this.#submit(tab, script);
        tab.screen.refresh();
        this.listener.changed();
      })
      .catch(reportError);
  }

  select(tab: ClientTab): void {
    this.active = tab;
    tab.unread = false;
    this.listener.changed();
  }

  openClient(): void {
    let number = 2;
    while (this.tabs.has(`client${number}`)) number++;
    this.#direct(`:client client${number}`);
  }

  closeClient({ name, occupant, blocked }: ClientTab): void {
    if (!blocked) occupant?.run.cancel();
    this.#direct(`:disconnect ${toWord(name)}`);
  }

  reconnect(client: string, db: number): void {
    this.#start(client, reconnection(client, db), true);
  }

  onProgress(run: Run, progress: RunProgress): void {
    const followed = this.#follow(run);
    const switched = progress.client !== followed.progress.client;
    followed.report(progress);
    if (followed.ended) this.runs.delete(run);
    const typedNow = followed.typedIn !== undefined && !this.#recalling;
    if (typedNow && switched && !followed.reconnects) this.select(this.#tabOf(progress.client));
    if (followed.reconnects && followed.ended)
      this.#tabOf(progress.client).print([prose('dim', words().reconnected)]);
    if (run.request.silent) return;

    const replies = progress.steps.flatMap((step) => this.#show(step, followed));
    if (typedNow && replies.length > 0) this.listener.announce(replies);
    if (followed.ended) this.#showEnd(followed);
    // QUIT ends redis-cli, and with it the connection. The next one starts in database 0.
    if (typedNow && progress.state === 'quit' && this.#tabOf(progress.client).modes.length > 0)
      this.reconnect(progress.client, 0);
  }

  /** The screens are written again from the steps that follow. */
  onRewind(): void {
    this.#startAfresh();
    this.#recalling = true;
  }

  onStatus(): void {
    this.#recalling = false;
    const { clients, generation } = this.session.status;
    if (generation !== this.#generation) this.#startAfresh();
    for (const { name } of clients) this.#tabOf(name);
    for (const tab of this.tabs.values()) {
      if (tab.occupant?.reconnects) continue;
      if (this.#tabOf(tab.name) !== tab) this.#remove(tab);
      else if (tab.queue.length > 0 && !tab.occupant) this.#start(tab.name, tab.queue.shift() ?? '');
    }
    this.active.screen.refresh();
    this.listener.changed();
  }

  /** Ctrl+C cannot wait its turn behind the long command that it is meant for. As in a shell, keys typed ahead go. */
  #breakIn(): void {
    if (!this.active.occupant) return;
    this.#flushes += 1;
    interrupt(this.active);
    this.active.screen.refresh();
  }

  /** A client that is already gone has no tab of its own: its steps go to the first one. */
  #tabOf(client: string): ClientTab {
    const name = this.session.status.clients.some(({ name }) => name === client) ? client : FIRST_CLIENT;
    const tab = this.tabs.get(name) ?? new ClientTab(name, this);
    this.tabs.set(name, tab);
    return tab;
  }

  #remove(tab: ClientTab): void {
    if (this.active === tab) this.select(this.#tabOf(FIRST_CLIENT));
    this.tabs.delete(tab.name);
    // Later, so that the view can still see whether the focus was in it.
    setTimeout(() => tab.screen.dispose());
  }

  /** The lab was reset from outside any script. */
  #startAfresh(): void {
    this.#generation = this.session.status.generation;
    for (const tab of this.tabs.values()) tab.reset();
    this.listener.announce([]);
  }

  #follow(run: Run): FollowedRun {
    const followed = this.runs.get(run) ?? new FollowedRun(run);
    this.runs.set(run, followed);
    return followed;
  }

  #start(client: string, script: string, silent = false): FollowedRun {
    const run = this.session.run({ script, client, interactive: true, origin: 'terminal', silent });
    const followed = this.#follow(run);
    setTimeout(() => {
      followed.slow = true;
      if (!followed.ended) this.active.screen.refresh();
    }, SLOW_MS);
    return followed;
  }

  #direct(directive: string): void {
    this.#start(FIRST_CLIENT, directive, true);
  }

  /** Settles at the run's first report, so that keys typed after `:client` reach the new tab. */
  async #submit(tab: ClientTab, script: string): Promise<void> {
    this.history.add(script);
    const bypasses = tab.blocked && (await this.session.task('bypassesClient', script));
    if (script.trim() === '') {
      if (!tab.occupant) tab.print(echoLine(tab.prompt, ''));
    } else if (tab.occupant && !bypasses) {
      tab.queue.push(script);
    } else {
      const followed = this.#start(tab.name, script);
      tab.screen.refresh();
      this.listener.changed();
      await new Promise<void>((resolve) => (followed.onReport = resolve));
    }
  }

  /** Returns the text of the reply. */
  #show(step: Step, followed: FollowedRun): string[] {
    const tab = this.#tabOf(step.client);
    // A leading count gives many steps for one line, and a message answers no line of its client.
    const echoes = step.kind !== 'message' && followed.echoedLine !== step.line;
    if (echoes) followed.echoedLine = step.line;
    if (step.kind === 'console' && /^clear$/i.test(step.argv[0] ?? '')) {
      tab.clear();
      this.listener.announce([]);
      return [];
    }
    // No reader of transcripts knows a prompt for MONITOR.
    const prompt = promptText(
      step.client,
      step.db,
      step.modes.filter((mode) => mode !== 'monitor'),
    );
    const reply = replyLines(step, this.session.commands, {
      afterCtrlC: followed.cancelled !== undefined,
      touch: touchScreen.matches,
    });
    // An outage strikes every client, whichever of them the script was speaking as.
    const told = isOutage({ directive: directiveName(step) }) && !step.error ? this.tabs.values() : [tab];
    for (const each of told) {
      if (echoes)
        each.print(
          echoLine(prompt, followed.statement(step.span), step, this.session.status.nodes.length > 1),
        );
      for (const line of reply) each.print([line]);
    }
    tab.unread = tab !== this.active && !this.#recalling;

    if (directiveName(step) === ':reset') this.#generation = this.session.status.generation;
    return reply.map(({ text }) => text);
  }

  #showEnd({ cancelled, typedIn, echoedLine, progress, run }: FollowedRun): void {
    if (cancelled) {
      const tab = this.#tabOf(cancelled.client);
      if (cancelled.statement && progress.steps.length === 0)
        tab.print(echoLine(tab.prompt, cancelled.statement));
      tab.print([span('dim', interruptMark() + (run.cancelled ? words().cancelled : words().tooLate))]);
    } else if (run.cancelled && !run.request.stepping && !progress.steps.some(wasCancelled)) {
      // By a button outside the terminal. A `:repeat` has said so itself.
      this.#tabOf(progress.client).print([span('dim', words().cancelled)]);
    } else if (typedIn !== undefined && echoedLine === 0) {
      // It had nothing but comments, or its client died while it waited.
      this.#tabOf(typedIn).print(echoLine(promptText(typedIn, this.#tabOf(typedIn).db), run.request.script));
    }
  }
}
