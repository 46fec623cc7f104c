/** A program's `db`: a model of the store behind a cache, with a latency and a pool of connections. */
import { brief } from './replies.js';
import { Refusal, type Simulation } from './simulation.js';

export type DatabaseCall = 'get' | 'set' | 'del' | 'incr';

export interface DatabaseSettings {
  latency: number;
  connections: number;
}

export interface DatabaseFigures {
  reads: number;
  writes: number;
  /** How many calls wait for a connection now, and the most that ever did. */
  waiting: number;
  longestQueue: number;
}

const MAX_MILLIONS = 64;

export class Database {
  readonly settings: DatabaseSettings = { latency: 10, connections: 10 };
  readonly figures: DatabaseFigures = { reads: 0, writes: 0, waiting: 0, longestQueue: 0 };
  /** Values are kept as JSON, so that a program gets copies. */
  readonly #rows = new Map<string, string>();
  #characters = 0;
  readonly #queue = new Set<() => void>();
  #busy = 0;

  constructor(
    private readonly simulation: Simulation,
    private readonly onQueue: (length: number) => void,
  ) {}

  /** The settings are a program's, so they may be anything. */
  configure(settings: Partial<DatabaseSettings>, rows: [key: string, value: string][]): void {
    const { latency, connections, ...others } = { ...this.settings, ...settings };
    const isSound =
      Number.isFinite(latency) && latency >= 0 && Number.isInteger(connections) && connections > 0;
    if (!isSound || Object.keys(others).length > 0)
      throw new Refusal('db.configure takes latency in milliseconds, a number of connections, and rows.');
    Object.assign(this.settings, settings);
    for (const [key, value] of rows) this.#store(key, value);
  }

  /** It takes effect half way through its latency. `value` and the result are JSON. */
  call(
    name: DatabaseCall,
    key: string,
    value: string,
    line: () => number | null,
    answer: (result: string) => void,
  ): void {
    const { simulation } = this;
    const { timeline } = simulation;
    simulation.slowestMs = this.settings.latency;
    this.figures[name === 'get' ? 'reads' : 'writes'] += 1;
    const start = (): void => {
      this.#busy += 1;
      const half = simulation.jittered(this.settings.latency / 2);
      const run = (): void => {
        const result = this.#apply(name, key, value);
        if (simulation.isTelling) {
          const call = `${name}(${brief(JSON.stringify(key))}${name === 'set' || name === 'incr' ? `, ${brief(value)}` : ''})`;
          simulation.tell({ kind: 'db', call, reply: brief(result) }, null, line);
        }
        timeline.after(half, () => {
          this.#release();
          answer(result);
        });
      };
      timeline.after(half, () =>
        simulation.offer({
          actor: run,
          client: null,
          since: timeline.now,
          words: [],
          line,
          reliance: () => null,
          run,
        }),
      );
    };
    if (this.#busy < this.settings.connections) start();
    else this.#queue.add(start);
    this.#noteQueue();
  }

  #release(): void {
    this.#busy -= 1;
    for (const start of this.#queue) {
      if (this.#busy >= this.settings.connections) break;
      this.#queue.delete(start);
      start();
    }
    this.#noteQueue();
  }

  #noteQueue(): void {
    const { figures } = this;
    figures.waiting = this.#queue.size;
    figures.longestQueue = Math.max(figures.longestQueue, figures.waiting);
    this.onQueue(figures.waiting);
  }

  #apply(name: DatabaseCall, key: string, value: string): string {
    const rows = this.#rows;
    if (name === 'del') return String(this.#remove(key));
    if (name === 'set') this.#store(key, value);
    if (name === 'incr')
      this.#store(key, JSON.stringify(Number(JSON.parse(rows.get(key) ?? '0')) + Number(value)));
    return rows.get(key) ?? 'null';
  }

  #remove(key: string): boolean {
    const old = this.#rows.get(key);
    if (old !== undefined) this.#characters -= key.length + old.length;
    return this.#rows.delete(key);
  }

  #store(key: string, value: string): void {
    this.#remove(key);
    this.#characters += key.length + value.length;
    if (this.#characters > MAX_MILLIONS * 1e6)
      throw new Refusal(`db holds at most ${MAX_MILLIONS} million characters.`);
    this.#rows.set(key, value);
  }
}
