// node --test examples/testing/recipes/fail-open.test.js
// A cache that is slow, broken or down must not take the service with it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import Redis from 'ioredis';
import { createLab } from 'kvlab';
import { ioredisConnector } from 'kvlab/node';

async function priceOf(cache, database, id) {
  const cached = await cache.get(`price:${id}`).catch(() => null);
  return cached === null ? database.priceOf(id) : Number(cached);
}

const faults = {
  loading: { error: 'LOADING Redis is loading the dataset in memory' },
  slow: { delayMs: 60_000 },
  silent: { silent: true },
  down: { down: true },
};

for (const [name, fault] of Object.entries(faults)) {
  test(`the price comes from the database when the cache is ${name}`, async (context) => {
    const lab = await createLab();
    // Without the timeout, three of these tests would wait for ever.
    const cache = new Redis({ Connector: ioredisConnector(lab), commandTimeout: 500 });
    cache.on('error', () => {});
    context.after(() => (cache.disconnect(), lab.close()));
    const database = { priceOf: () => 2590 };

    lab.call('SET', 'price:7', 2490);
    assert.equal(await priceOf(cache, database, 7), 2490);
    lab.fault(fault);
    assert.equal(await priceOf(cache, database, 7), 2590);
  });
}
