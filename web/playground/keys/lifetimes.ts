import type { KeyInfo } from '../../core/types.js';

const MAX_REMEMBERED = 10_000;

/** The server keeps only a key's deadline, so the full length of its TTL bar is what the page saw it start from. */
export class Lifetimes {
  readonly #known = new Map<string, { fullMs: number; deadline: number | null }>();

  /** A command named the key at `time`. A new deadline fills the bar again. */
  noteCommand(db: number, { name, ttlMs }: KeyInfo, time: number): void {
    const id = `${db} ${name}`;
    const known = this.#known.get(id);
    if (ttlMs === null) this.#known.delete(id);
    else if (known?.deadline === null) this.#remember(id, Math.max(known.fullMs, ttlMs), time + ttlMs);
    else if (known?.deadline !== time + ttlMs) this.#remember(id, ttlMs, time + ttlMs);
  }

  /** The share of its life that the key has left, from 0 to 1. */
  remaining(db: number, name: string, ttlMs: number): number {
    if (ttlMs <= 0) return 0;
    const id = `${db} ${name}`;
    const fullMs = this.#known.get(id)?.fullMs ?? 0;
    if (ttlMs > fullMs) this.#remember(id, ttlMs, null);
    return ttlMs / Math.max(fullMs, ttlMs);
  }

  clear(): void {
    this.#known.clear();
  }

  #remember(id: string, fullMs: number, deadline: number | null): void {
    this.#known.delete(id);
    this.#known.set(id, { fullMs, deadline });
    if (this.#known.size > MAX_REMEMBERED) this.#known.delete(this.#known.keys().next().value ?? id);
  }
}
