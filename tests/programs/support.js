import { readFileSync } from 'node:fs';
import { QUICKJS_WASM } from '../../scripts/lib/guest.js';
import { ProgramRunner } from '../../web/core/program/runner.ts';
import { createEngine } from '../support/engine.js';

export const runner = new ProgramRunner(readFileSync(QUICKJS_WASM));

/** The body begins on line 2. */
export const programOf = (body) =>
  `export default async function ({ connect, db, sleep, now, random, check, measure, directive, freeze, kill }) {\n${body}\n}`;

export async function runSource(program, setup = {}, engine = createEngine()) {
  const result = await runner.run(engine, { program }, { seed: 1, storyLimit: 1000, ...setup });
  return { ...result, engine };
}

export const run = (body, setup) => runSource(programOf(body), setup);

export const explore = (program, options) => runner.explore(() => createEngine(), { program }, options);
