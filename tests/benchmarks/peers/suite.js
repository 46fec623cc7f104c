// A suite of tests through the real ioredis, as a project would have it.
import assert from 'node:assert/strict';
import Redis from 'ioredis';
import RedisMock from 'ioredis-mock';
import { createLab } from '../../../dist/index.js';
import { ioredisConnector } from '../../../dist/node.js';
import { withReference } from '../../support/reference.js';
import { alternate, milliseconds, report } from './measure.js';

const TESTS = 200;
const FIXTURE_ROWS = 50;
const AWAITED_ROUNDS = 10;

async function oneTest(redis) {
  await redis.flushall();
  const fixture = redis.pipeline();
  for (let id = 0; id < FIXTURE_ROWS; id++)
    fixture.hset(`user:${id}`, 'name', `user ${id}`, 'visits', id).zadd('ranks', id, `user:${id}`);
  await fixture.exec();
  for (let id = 0; id < AWAITED_ROUNDS; id++) {
    await redis.set(`session:${id}`, id, 'EX', 60);
    assert.equal((await redis.hgetall(`user:${await redis.get(`session:${id}`)}`)).visits, String(id));
    await redis.lpush('events', `seen ${id}`);
  }
  assert.equal((await redis.multi().incr('orders').zrevrange('ranks', 0, 4).exec())[1][1].length, 5);
  assert.equal(await redis.eval("return redis.call('INCRBY', KEYS[1], ARGV[1])", 1, 'orders', 2), 3);
}

const suiteOn = (redis) => () =>
  milliseconds(async () => {
    for (let test = 0; test < TESTS; test++) await oneTest(redis);
  });

export const measureSuite = () =>
  withReference(async ({ port }) => {
    const lab = await createLab();
    const clients = [new Redis({ Connector: ioredisConnector(lab) }), new RedisMock(), new Redis({ port })];
    const [ours, mocks, real] = (await alternate(...clients.map(suiteOn))).map(
      (time) => (1000 * TESTS) / time,
    );
    report('tests a second, through ioredis; ioredis-mock', ours, mocks, { least: 2.3 });
    report('  the same; Redis on loopback', ours, real, { least: 3 });
    for (const client of clients) client.disconnect();
    lab.close();
  });
