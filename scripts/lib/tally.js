import { SetupError, step } from './shell.js';

/** Counts tests and checks, going on after a failure so that one run shows them all. */
export class Tally {
  passed = 0;
  failed = 0;
  /** @type {string[]} */
  #failures = [];

  /**
   * @param {string} title
   * @param {() => Promise<void>} work
   * @param {() => { passed: number, failed: number }} [count] reads a suite's report; without it, the work is one check
   */
  async add(title, work, count) {
    const succeeded = await step(title, work).then(
      () => true,
      (error) => {
        if (!(error instanceof SetupError)) throw error;
        console.error(error.message);
        return false;
      },
    );
    const { passed, failed } = count?.() ?? { passed: Number(succeeded), failed: 0 };
    // A suite that crashed, or ran nothing, has failed whatever its report says.
    const failures = Math.max(failed, succeeded && passed > 0 ? 0 : 1);
    this.passed += passed;
    this.failed += failures;
    if (failures > 0) this.#failures.push(title);
  }

  report() {
    if (this.failed > 0) {
      console.log(`\nFailures in: ${this.#failures.join('; ')}`);
      process.exitCode = 1;
    }
    console.log(`\n${this.passed} passed, ${this.failed} failed`);
  }
}
