/** Judges an exercise whose answer is code: each check is a program that imports it, and is explored. */
import type { Engine } from '../engine.js';
import type { Exercise } from '../exercise-format.js';
import type { CheckResult, Verdict } from '../exercise.js';
import type { ProgramRunner } from './runner.js';

export async function judgeProgram(
  runner: ProgramRunner,
  createEngine: () => Engine,
  { checks }: Exercise,
  answer: string,
): Promise<Verdict> {
  if (!answer.trim()) return { passed: false, refusal: { reason: 'empty' }, checks: [] };
  const results: CheckResult[] = [];
  for (const { title, program } of checks) {
    const { found } = await runner.explore(createEngine, { program: answer, check: program });
    const failure = found && ({ reason: 'program', failure: found.failure, story: found.story } as const);
    results.push({ title, failure, diedAfter: null, story: [] });
  }
  return { passed: results.every(({ failure }) => !failure), refusal: null, checks: results };
}
