// npx jest --rootDir examples/testing/races --testRegex jest.test
const { expect, test } = require('@jest/globals');
const Redis = require('ioredis');
const { explore } = require('kvlab/node');

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

const visits =
  (count) =>
  async ({ Connector }) => {
    const [ann, bob] = [new Redis({ Connector }), new Redis({ Connector })];
    await Promise.all([count(ann), sleep(20).then(() => count(bob))]);
    expect(await ann.get('visits')).toBe('2');
  };

test('only INCR counts every visit', async () => {
  const readThenWrite = async (redis) => redis.set('visits', Number(await redis.get('visits')) + 1);
  await expect(explore(visits(readThenWrite))).rejects.toHaveProperty('seed');
  await explore(
    visits((redis) => redis.incr('visits')),
    { runs: 200 },
  );
});
