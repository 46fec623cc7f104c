import { expect, test } from 'vitest';
import { connectToEngine, connectToReference } from '../support/clients.js';
import { createEngine } from '../support/engine.js';
import { range } from '../support/range.js';
import { withReference } from '../support/reference.js';
import { plain } from '../support/resp.js';
import { firstDifference } from '../support/side-by-side.js';
import { Random } from './random.js';

const usage = ['MEMORY', 'USAGE', 's', 'SAMPLES', 0];

// The sizes are ones at which no rehash is under way: where one ends depends on the table's seed.
test.each([
  ['integers', (index) => index * 131, 1024],
  ['words', (index) => `m${index}`.padEnd(index % 60, 'x'), 256],
])('a growing set of %s weighs what it does in Redis', async (_, member, firstRehash) => {
  const commands = range(4000, (index) => [
    ['SADD', 's', member(index)],
    ...(index < firstRehash || index === 2000 || index === 3999 ? [usage] : []),
  ]);
  expect(await firstDifference(commands.flat())).toBeNull();
});

test('a long member weighs what it does in Redis', async () => {
  const commands = [65, 124, 125, 252, 253, 1000, 70_000].flatMap((length) => [
    ['SADD', 's', 'x'.repeat(length)],
    usage,
    ['DEL', 's'],
  ]);
  expect(await firstDifference(commands)).toBeNull();
});

test('results made from compact sets have the order and the encoding that they have in Redis', async () => {
  const random = new Random(1);
  const key = () => random.pick(['a', 'b', 'c', 'd', 'e', 's']);
  const member = () => (random.chance(0.05) ? random.pick('xyz') : random.between(-15, 15));
  const commands = range(2000, () => [
    ['SADD', key(), ...random.several(1, random.pick([2, 20]), member)],
    [random.pick(['SINTERSTORE', 'SUNIONSTORE', 'SDIFFSTORE']), 's', ...random.several(1, 6, key)],
    ['SMEMBERS', 's'],
    ['OBJECT', 'ENCODING', 's'],
    usage,
    ['DEL', key()],
  ]);
  expect(await firstDifference(commands.flat())).toBeNull();
});

test('what SPOP leaves of a large set is encoded as in Redis', async () => {
  async function encodingsLeft(client) {
    const encodings = [];
    for (const [prefix, size, left] of [
      ['m', 600, 100],
      ['m', 600, 101],
      ['m', 1200, 129],
      ['', 600, 100],
      ['', 300, 10],
    ]) {
      await client.call('SADD', 's', ...range(size, (index) => `${prefix}${index}`));
      await client.call('SPOP', 's', size - left);
      encodings.push(plain(await client.call('OBJECT', 'ENCODING', 's')));
      await client.call('DEL', 's');
    }
    client.close();
    return encodings;
  }
  const engine = createEngine();
  const actual = await encodingsLeft(connectToEngine(engine));
  engine.close();
  expect(actual).toEqual(
    await withReference((reference) => connectToReference(reference).then(encodingsLeft)),
  );
});
