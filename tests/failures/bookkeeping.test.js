// Save points and LFU eviction go by two counts that no reply shows: changes, and uses of a key.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { groups } from '../differential/groups.js';
import { Random } from '../differential/random.js';
import { connectToEngine, connectToReference } from '../support/clients.js';
import { createEngine } from '../support/engine.js';
import { startReference } from '../support/reference.js';
import { plain, show, toLine } from '../support/resp.js';
import { fieldsOf } from '../support/info.js';
import { DATA_GROUPS, generatorOf } from './support.js';

const EPISODES = Number(process.env.KVLAB_EPISODES ?? 12);
// With these, a key's counter is the number of its uses.
const EXACT_LFU = 'CONFIG SET maxmemory-policy allkeys-lfu lfu-log-factor 0 lfu-decay-time 0'.split(' ');

let reference;
beforeAll(async () => (reference = await startReference()));
afterAll(() => reference.stop());

/** Inside a transaction nothing blocks, and no time passes. */
async function observe(client, argv, keys) {
  const probe = [['INFO', 'persistence'], ...keys.map((key) => ['OBJECT', 'FREQ', key])];
  const commands = [['MULTI'], ...probe, argv, ...probe, ['EXEC']];
  const replies = (await Promise.all(commands.map((command) => client.call(...command)))).at(-1).value;
  if (!Array.isArray(replies)) return { reply: 'refused' };
  const [before, after] = [replies.slice(0, probe.length), replies.slice(-probe.length)].map((part) => {
    const [info, ...counters] = part.map(plain);
    return { changes: Number(fieldsOf(info).rdb_changes_since_last_save), counters };
  });
  return {
    reply: show(replies[probe.length]),
    before: before.counters,
    counts: { changes: after.changes - before.changes, counters: after.counters },
  };
}

test.each(DATA_GROUPS)('%s commands count changes and uses as Redis does', async (name) => {
  const random = new Random(1);
  const generator = generatorOf(name, random);
  const differences = {};
  let compared = 0;
  for (let episode = 0; episode < EPISODES; episode++) {
    const engine = createEngine({ now: Date.now() });
    const clients = [await connectToReference(reference), connectToEngine(engine)];
    for (const command of [['FLUSHALL'], EXACT_LFU, ...(groups[name].setup?.(random) ?? [])]) {
      await Promise.all(clients.map((client) => client.call(...command.map(String))));
    }
    for (let count = 0; count < 60; count++) {
      const { name: command, argv } = generator.next();
      const [real, ours] = await Promise.all(
        clients.map((client) => observe(client, argv, groups[name].keys)),
      );
      const { nextEvent, now } = engine.status();
      // Past a random pick or a near deadline, the two hold different data.
      if (nextEvent && nextEvent.at < now + 120_000) break;
      if (real.reply !== ours.reply && /^(SPOP|X)/.test(command)) break;
      if (real.reply !== ours.reply || String(real.before) !== String(ours.before)) continue;
      compared++;
      if (JSON.stringify(real.counts) === JSON.stringify(ours.counts)) continue;
      differences[command] ??= JSON.stringify([
        toLine(argv),
        real.reply,
        real.before,
        real.counts,
        ours.counts,
      ]);
      break;
    }
    for (const client of clients) client.close();
    engine.close();
  }
  expect(Object.values(differences)).toEqual([]);
  expect(compared).toBeGreaterThan(EPISODES * 5);
});
