const TICK_MS = 100;

/** Turns real time into the whole milliseconds by which the lab's clock is due to advance. */
export class RunningClock {
  #speed = 0;
  #readAt = 0;
  #fraction = 0;
  #timer: ReturnType<typeof setInterval> | undefined;

  constructor(private readonly onTick: () => void) {}

  setSpeed(speed: number): void {
    this.#speed = speed;
    this.#readAt = performance.now();
    clearInterval(this.#timer);
    if (speed > 0) this.#timer = setInterval(this.onTick, TICK_MS);
  }

  /** Lab time since the last call. */
  take(): number {
    const now = performance.now();
    const due = (now - this.#readAt) * this.#speed + this.#fraction;
    this.#readAt = now;
    this.#fraction = due % 1;
    return Math.floor(due);
  }
}
