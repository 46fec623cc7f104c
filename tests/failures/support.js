import { setTimeout as sleep } from 'node:timers/promises';
import { commandsOf } from '../differential/fuzzer.js';
import { Generator } from '../differential/generator.js';
import { groups } from '../differential/groups.js';
import { plain } from '../support/resp.js';

/** The groups whose commands change data. */
export const DATA_GROUPS = 'string bitmap hash list set sorted-set hyperloglog geo stream generic'.split(' ');

export const generatorOf = (name, random) => new Generator(random, commandsOf(name), groups[name].keys);

/** A client's replies as plain values. */
export const asker =
  (client) =>
  async (...command) =>
    plain(await client.call(...command.map(String)));

/** For what a real server does in the background. The test's timeout ends a wait in vain. */
export async function until(isSo) {
  while (!(await isSo())) await sleep(20);
}
