import { connectToEngine, connectToReference } from './clients.js';
import { createEngine } from './engine.js';
import { withReference } from './reference.js';
import { show, toLine } from './resp.js';

/**
 * Sends the commands to a fresh real server and to a fresh engine. Gives null if all replies are the same, or
 * else the first that is not, with the commands that led to it.
 */
export function firstDifference(commands) {
  return withReference(async (reference) => {
    const engine = createEngine({ now: Date.now() });
    const clients = [await connectToReference(reference), connectToEngine(engine)];
    const repliesOf = (client) => Promise.all(commands.map((command) => client.call(...command).then(show)));
    const [expected, actual] = await Promise.all(clients.map(repliesOf));
    for (const client of clients) client.close();
    engine.close();

    const index = expected.findIndex((reply, place) => reply !== actual[place]);
    if (index < 0) return null;
    const leadingUp = commands.slice(Math.max(index - 12, 0), index + 1);
    const abridge = (text) => text.replace(/(.)\1{20,}/g, (run, byte) => `${byte}×${run.length}`);
    return {
      commands: leadingUp.map(toLine).map(abridge),
      expected: abridge(expected[index]),
      actual: abridge(actual[index]),
    };
  });
}
