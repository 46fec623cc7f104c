/** A seeded source of choices (mulberry32). */
export class Random {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed, 0x9e3779b1);
  }

  /** From 0 up to, but not including, 1. */
  fraction() {
    let mixed = (this.#state = (this.#state + 0x6d2b79f5) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  }

  chance(probability) {
    return this.fraction() < probability;
  }

  /** Both ends included. */
  between(low, high) {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  pick(choices) {
    return choices[this.between(0, choices.length - 1)];
  }

  /** From `low` to `high` results of `make`. */
  several(low, high, make) {
    return Array.from({ length: this.between(low, high) }, make);
  }
}
