/**
 * Clients, timers and a lab on one clock. It is a model: a command takes half a round trip to arrive, has its effect at
 * once, keeps its server busy for its estimated time, and is answered half a round trip later.
 */
import type { DrivenEvent } from '../driven.js';
import type { Engine } from '../engine.js';
import { chanceFrom } from './chance.js';
import { Client, nameOf, type Library, type Loss, type Request, type RunnableStep } from './client.js';
import { planOf } from './plan.js';
import { briefReply } from './replies.js';
import { Schedule, type Fate } from './schedule.js';
import { StoryWriter, type Happening, type Story, type StoryEntry } from './story.js';
import { Timeline } from './timeline.js';

export const ROUND_TRIP_MS = 0.2;
/** Latencies vary by this share, either way. */
const JITTER = 0.25;
/** A shorter wait is not worth telling of. */
const NOTABLE_WAIT_MS = 2;
/** It stands for the test itself, which must live to make its checks. */
const IMMORTAL = 'main';
const NO_LINE = (): null => null;

/** The code under test has asked the lab for something that it cannot do. */
export class Refusal extends Error {}

export class Simulation {
  readonly timeline = new Timeline();
  readonly schedule: Schedule<RunnableStep> | null;
  /** The lab's clock at the beginning. */
  readonly startedAt: number;
  /** The slowest thing that a client can be waiting for, other than a timer. */
  slowestMs = 0;
  /** The schedule has killed a client. */
  hasDeath = false;
  readonly #story: StoryWriter;
  readonly #chance: () => number;
  readonly #clients = new Map<string, Client>();
  readonly #timesNamed = new Map<string, number>();
  /** By the nodes' places. */
  readonly #busyUntil: number[] = [];
  #labClock = 0;
  #repliesOnTheWay = 0;
  #waitingInLab = 0;
  #hasListeners = false;
  #chosenNode: string | undefined;
  #usualNode: string | undefined;

  /** `storyLimit` is how many entries its story may have. */
  constructor(
    private readonly engine: Engine,
    seed: number,
    storyLimit: number,
  ) {
    const plan = planOf(seed);
    this.schedule = plan && new Schedule(plan);
    this.#chance = chanceFrom(~(plan?.chance ?? seed));
    this.#story = new StoryWriter(storyLimit);
    this.startedAt = engine.now();
  }

  get now(): number {
    return this.timeline.now;
  }

  /** The clients whose commands the lab holds, which only another client or the clock can free. */
  get blocked(): Client[] {
    return [...this.#clients.values()].filter(({ running }) => running);
  }

  jittered(milliseconds: number): number {
    return milliseconds * (1 + JITTER * (2 * this.#chance() - 1));
  }

  /** A name that is taken gets a number. */
  connect(wanted: string, library: Library, node?: string): Client {
    let name = wanted;
    for (let count = this.#timesNamed.get(wanted) ?? 1; this.#timesNamed.has(name);) {
      name = `${wanted}-${++count}`;
      this.#timesNamed.set(wanted, count);
    }
    this.#timesNamed.set(name, 1);
    const client = new Client(name, library, node);
    this.#clients.set(name, client);
    return client;
  }

  clientNamed(name: string): Client | undefined {
    return this.#clients.get(name);
  }

  send(client: Client, request: Request): void {
    if (client.isClosed || client.isLosing) return;
    client.queue.push({ ...request, arrivesAt: this.now + this.jittered(ROUND_TRIP_MS / 2) });
    this.#approach(client);
  }

  /** Runs a command outside all time and order, as for a library's handshake. Gives its reply. */
  sendAtOnce(client: Client, words: readonly string[], isTold: boolean): Uint8Array {
    this.#turnTo(client);
    const [{ frames }] = this.engine
      .drive(client.name, words)
      .filter((event) => event.client === client.name) as [DrivenEvent];
    if (isTold) this.tell({ kind: 'command', words, reply: briefReply(frames) }, client.name);
    client.isKnown ||= isTold;
    return frames;
  }

  /** Something else that the schedule may put before or after the clients' commands. */
  offer(step: RunnableStep): void {
    if (this.schedule) this.schedule.add(step, this.now);
    else step.run();
  }

  /** Ends a connection, and what it has not yet run. */
  close(client: Client, how: 'quit' | 'death' = 'quit'): void {
    if (client.isClosed) return;
    client.isClosed = true;
    this.#clients.delete(client.name);
    this.hangUp(client, how);
    if (how === 'death') this.#deliver(client, 0, () => client.library.lose('died'));
  }

  /** The same for a client that may connect again. */
  hangUp(client: Client, how: 'quit' | 'death' = 'quit'): void {
    this.#abandon(client);
    if (!client.isKnown) return;
    client.isKnown = false;
    this.tell({ kind: how }, client.name);
    this.#obey(`:disconnect ${client.name}`);
  }

  /** For so long it sends nothing and hears nothing. */
  freeze(client: Client, milliseconds: number): void {
    client.frozenUntil = Math.max(client.frozenUntil, this.now + milliseconds);
    client.approach?.cancel();
    client.approach = null;
    this.#approach(client);
  }

  /** Runs a directive as the client 'main', and gives what it prints. Throws a Refusal. */
  directive(text: string, line: number | null = null): string {
    const [, name = '', subject = ''] = /^(:\w+)\s*(\S*)/.exec(text.toLowerCase()) ?? [];
    if (!name || /[\r\n]/.test(text))
      throw new Refusal(`${JSON.stringify(text)} is not one directive, such as ":crash"`);
    if (name === ':client' || name === ':reset') throw new Refusal(`${name} cannot be used in a program`);
    const leaving = name === ':disconnect' ? this.#clients.get(text.split(/\s+/)[1] ?? '') : undefined;
    if (leaving) {
      this.close(leaving, 'death');
      return '';
    }
    const printed = this.outside({ kind: 'directive', text }, line, () => this.#obey(text));
    if (name === ':node') this.#usualNode = this.#chosenNode = subject;
    return printed;
  }

  /** For a use of the lab that is not by a client, and may move its clock. */
  outside<Result>(happening: Happening | null, line: number | null, use: () => Result): Result {
    this.#syncLab();
    const at = this.now;
    const result = use();
    if (happening)
      this.#story.add({ at, client: happening.kind === 'command' ? 'main' : null, line, ...happening });
    this.#labClock = this.engine.now() - this.startedAt;
    this.timeline.now = Math.max(this.now, this.#labClock);
    if (happening) this.#story.skipTo(this.now);
    this.#hear(this.engine.takeDriven());
    return result;
  }

  get isTelling(): boolean {
    return this.#story.isWriting;
  }

  tell(happening: Happening, client: string | null, line: () => number | null = NO_LINE): StoryEntry | null {
    if (!this.#story.isWriting) return null;
    const entry = { at: this.now, client, line: line(), ...happening };
    this.#story.add(entry);
    return entry;
  }

  /** Does the next thing that is to happen. False if nothing ever will. */
  turn(): boolean {
    const due = this.timeline.next;
    const alarm = this.#labAlarm();
    // PCT chooses once every client that has been answered has had its say.
    const choice =
      this.#repliesOnTheWay > 0
        ? Infinity
        : (this.schedule?.choose(this.now, Math.min(due, alarm), this.slowestMs) ?? Infinity);
    if (typeof choice !== 'number') this.#runStep(choice.step, choice.fate);
    else if (due <= Math.min(alarm, choice)) {
      if (due === Infinity) return false;
      this.timeline.fire();
    } else {
      this.timeline.now = Math.max(this.now, Math.min(alarm, choice));
      this.#syncLab();
    }
    return true;
  }

  /** With `drains`, commands that were sent and not awaited still run. Null if the story was too long to keep. */
  finish(drains: boolean): Story | null {
    for (const client of drains ? this.#clients.values() : []) {
      while (client.queue.length > 0 && !client.running && client.frozenUntil <= this.now)
        this.#execute(client);
    }
    // A script would wait for them.
    for (const client of this.blocked) this.close(client);
    this.#syncLab();
    return this.#story.finish(this.now);
  }

  #labAlarm(): number {
    const left = this.#waitingInLab > 0 || this.#hasListeners ? this.engine.timeToAlarm() : null;
    return left === null ? Infinity : this.#labClock + Math.max(left, 1);
  }

  /** The lab's clock has whole milliseconds. */
  #syncLab(): void {
    const behind = Math.floor(this.now) - this.#labClock;
    if (behind <= 0) return;
    this.engine.advance(behind);
    this.#labClock += behind;
    if (this.#waitingInLab > 0 || this.#hasListeners) this.#hear(this.engine.takeDriven());
  }

  #obey(text: string): string {
    this.#syncLab();
    const { steps } = this.engine.start(text, { maxLines: 100 }).resume();
    const fault = steps.find(({ kind }) => kind === 'invalid' || kind === 'stalled');
    if (fault) throw new Refusal(`${text}: ${fault.diagnostics[0]?.text ?? fault.text}`);
    return steps.flatMap(({ kind, text: printed }) => (kind === 'directive' ? printed : [])).join('\n');
  }

  #approach(client: Client): void {
    const [head] = client.queue;
    if (!head || client.approach || client.running) return;
    const { schedule } = this;
    const readyAt = Math.max(schedule ? 0 : head.arrivesAt, client.frozenUntil);
    if (readyAt > this.now || !schedule) {
      const timer = this.timeline.at(readyAt, () => {
        client.approach = null;
        if (schedule) this.#approach(client);
        else this.#execute(client);
      });
      client.approach = { cancel: () => (timer.action = null) };
      return;
    }
    const step: RunnableStep = {
      actor: client,
      client,
      since: this.now,
      words: head.words,
      line: head.line,
      reliance: () => this.#firstToExpire(client.reliedOn(head)),
      run: () => this.#execute(client),
    };
    client.approach = { cancel: () => schedule.remove(step) };
    schedule.add(step, this.now);
  }

  #firstToExpire(keys: string[]): { key: string; deadline: number } | null {
    this.#syncLab();
    const deadlines = keys.flatMap((key) => {
      const { ttlMs, expired } = this.engine.inspect(key, { limit: 0 });
      return ttlMs === null || expired ? [] : { key, deadline: this.#labClock + ttlMs + 1 };
    });
    return deadlines.sort((a, b) => a.deadline - b.deadline)[0] ?? null;
  }

  #runStep(step: RunnableStep, fate: Fate): void {
    const { client, since, line } = step;
    if (this.now - since >= NOTABLE_WAIT_MS)
      this.tell({ kind: 'pause', ms: this.now - since }, client?.name ?? null, line);
    if (fate === 'replica-first' || fate === 'failover-first') this.#failOver(fate);
    const mayDie = client !== null && client.name !== IMMORTAL;
    if (fate === 'dies-before' && mayDie && client.isKnown) return this.#kill(client);
    if (client && (fate === 'lost-reply' || (fate === 'dies-after' && mayDie))) client.ending = fate;
    this.timeline.now = Math.max(this.now, since + ROUND_TRIP_MS / 2);
    step.run();
  }

  #kill(client: Client): void {
    this.hasDeath = true;
    this.close(client, 'death');
  }

  /** The replica is attached only just before, so that what is lost is not the test's own set-up. */
  #failOver(fate: Fate): void {
    const hasReplica = this.engine.status().nodes.some(({ role }) => role === 'replica');
    const text = fate === 'failover-first' ? ':failover' : hasReplica ? null : ':replica lag 1s';
    try {
      if (text) this.directive(text);
    } catch (error) {
      // The program may have stopped the node, or failed over itself.
      if (!(error instanceof Refusal)) throw error;
    }
  }

  /** `:node` is for all clients, so it is given whenever the next one wants another. */
  #turnTo(client: Client): void {
    this.#syncLab();
    const node = client.node ?? this.#usualNode ?? (this.#chosenNode && 'n1');
    if (node === undefined || node === this.#chosenNode) return;
    this.outside({ kind: 'directive', text: `:node ${node}` }, null, () => this.#obey(`:node ${node}`));
    this.#chosenNode = node;
  }

  #execute(client: Client): void {
    client.approach?.cancel();
    client.approach = null;
    do {
      const request = client.queue.shift()!;
      const { words, line } = request;
      this.#turnTo(client);
      this.#hasListeners ||= /subscribe$|^(monitor|client)$/i.test(words[0]!);
      const entry = this.tell({ kind: 'command', words, reply: null }, client.name, line);
      client.running = { request, entry: entry as (StoryEntry & { kind: 'command' }) | null };
      client.isKnown = true;
      this.#waitingInLab += 1;
      this.#hear(this.engine.drive(client.name, words), client);
      // Nobody can tell what comes between the commands of a transaction, so nothing does.
    } while (client.isInTransaction && !client.running && client.queue.length > 0);
    this.#approach(client);
  }

  #hear(events: DrivenEvent[], sender?: Client): void {
    for (const event of events) {
      const client = this.#clients.get(event.client);
      if (!client) continue;
      if (event.kind === 'message') this.#deliver(client, 0, () => client.library.message(event.frames));
      else if (client.running) this.#answer(client, event);
      if (client !== sender) this.#approach(client);
    }
  }

  #answer(client: Client, { kind, frames, micros, place, isWrite }: DrivenEvent): void {
    const { request, entry } = client.running!;
    client.running = null;
    this.#waitingInLab -= 1;
    if (entry) entry.reply = briefReply(frames);
    const doneAt = Math.max(this.now, this.#busyUntil[place] ?? 0) + micros / 1000;
    this.#busyUntil[place] = doneAt;
    if (kind === 'dropped' || kind === 'refused') return this.#lose(client, kind);

    const name = nameOf(request);
    if (name === 'MULTI' || name === 'EXEC' || name === 'DISCARD') client.isInTransaction = name === 'MULTI';
    if (this.schedule) {
      const succeeded = !/^(\(nil\)|0|\(error\).*)$/.test(briefReply(frames));
      client.noteAnswer(request, isWrite, succeeded, (key, words) => this.#holdsToken(key, words));
    }
    client.withheld.push(frames);
    if (client.isInTransaction && client.queue.length > 0) return;
    if (client.ending === 'dies-after') return this.#kill(client);
    if (client.ending === 'lost-reply' && !client.isInTransaction) {
      this.tell({ kind: 'lost-reply' }, client.name);
      return this.#lose(client, 'dropped');
    }
    const replies = client.withheld.splice(0);
    this.#deliver(client, doneAt - this.now, () => replies.forEach((reply) => client.library.reply(reply)));
  }

  #holdsToken(key: string, words: string[]): boolean {
    const { type, items } = this.engine.inspect(key, { limit: 1 });
    const value = type === 'string' ? items[0]?.value : undefined;
    return value !== undefined && !/^\d{1,6}$/.test(value) && words.includes(value);
  }

  /** What the library sends before it hears of the loss is lost too. */
  #lose(client: Client, loss: Loss): void {
    this.#abandon(client);
    client.isLosing = true;
    this.#deliver(client, 0, () => {
      client.isLosing = false;
      client.library.lose(loss);
    });
  }

  #abandon(client: Client): void {
    client.approach?.cancel();
    if (client.running) this.#waitingInLab -= 1;
    client.approach = client.running = client.ending = null;
    client.queue.length = client.withheld.length = 0;
    client.isInTransaction = false;
  }

  #deliver(client: Client, delay: number, action: () => void): void {
    const arrivesAt = Math.max(this.now + delay + this.jittered(ROUND_TRIP_MS / 2), client.hearsAt);
    client.hearsAt = arrivesAt;
    this.#repliesOnTheWay += 1;
    this.timeline.at(arrivesAt, () => {
      this.#repliesOnTheWay -= 1;
      client.unheard.push(action);
      if (client.unheard.length === 1) this.#passOn(client);
    });
  }

  #passOn(client: Client): void {
    if (client.frozenUntil > this.now) this.timeline.at(client.frozenUntil, () => this.#passOn(client));
    else for (const action of client.unheard.splice(0)) action();
  }
}
