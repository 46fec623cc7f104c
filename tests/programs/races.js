// Known races, each as a program with a hole, what makes it faulty, and what mends it.
const program = (body) =>
  `export default async function ({ connect, db, sleep, check, random }) {
  const [main, ann, bob] = [connect('main'), connect('ann'), connect('bob')];
${body}
}`;

const race = (body, faulty, mended, options = {}) => ({
  faulty: program(body(faulty)),
  mended: program(body(mended)),
  options,
});

const RELEASE = `"if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('DEL', KEYS[1]) end return 0"`;

export const RACES = {
  'read-then-write on a counter': race(
    (add) => `
  const add = async (redis) => { ${add} };
  await Promise.all([add(ann), sleep(3).then(() => add(bob))]);
  check((await main.get('n')) === '2', 'an increment was lost');`,
    `await redis.set('n', Number(await redis.get('n')) + 1);`,
    `await redis.incr('n');`,
  ),
  'check-then-act on stock': race(
    (buy) => `
  await main.set('stock', 1);
  const buy = async (redis) => { ${buy} };
  const sold = await Promise.all([buy(ann), sleep(30).then(() => buy(bob))]);
  check(sold.filter(Boolean).length === 1, 'the last item was sold twice');`,
    `return Number(await redis.get('stock')) > 0 && (await redis.decr('stock'), true);`,
    `for (;;) {
      await redis.watch('stock');
      if (Number(await redis.get('stock')) <= 0) return false;
      if (await redis.multi().decr('stock').exec()) return true;
    }`,
  ),
  'a sliding window in three commands': race(
    (allow) => `
  const allow = async (redis, id) => { const now = Date.now(); ${allow} };
  const twice = async (redis, id) => [await allow(redis, id + 1), await sleep(2), await allow(redis, id + 2)];
  const allowed = (await Promise.all([twice(ann, 'a'), sleep(1).then(() => twice(bob, 'b'))])).flat();
  check(allowed.filter(Boolean).length <= 3, 'more than the limit passed');`,
    `await redis.zremrangebyscore('w', 0, now - 1000);
    return (await redis.zcard('w')) < 3 && (await redis.zadd('w', now, id), true);`,
    `return redis.eval(\`redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, ARGV[1] - 1000)
      if redis.call('ZCARD', KEYS[1]) >= 3 then return 0 end
      redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2]) redis.call('PEXPIRE', KEYS[1], 1000) return 1\`, 1, 'w', now, id);`,
  ),
  "releasing another's lock after a pause": race(
    (release) => `
  const work = async (redis, token) => {
    if (!(await redis.set('lock', token, 'PX', 30000, 'NX'))) return;
    await sleep(20);
    ${release}
  };
  const second = async () => {
    while (!(await bob.set('lock', 'b', 'NX'))) await sleep(500);
    await sleep(50);
    check((await bob.get('lock')) === 'b', 'a lock was released by another');
  };
  await Promise.all([work(ann, 'a'), sleep(1).then(second)]);`,
    `if ((await redis.get('lock')) === token) await redis.del('lock');`,
    `await redis.eval(${RELEASE}, 1, 'lock', token);`,
  ),
  'the same when each worker tries the lock once': race(
    (release) => `
  let holder = null;
  const work = async (redis, token) => {
    if (!(await redis.set('lock', token, 'EX', 10, 'NX'))) return;
    await redis.incr('done');
    ${release}
  };
  const slowly = async () => { await bob.ping(); await bob.ping(); if (await bob.set('lock', 'b', 'NX')) holder = 'b'; };
  await Promise.all([work(ann, 'a'), slowly()]);
  check(holder !== 'b' || (await main.get('lock')) === 'b', 'a lock was released by another');`,
    `await redis.del('lock');`,
    `await redis.eval(${RELEASE}, 1, 'lock', token);`,
  ),
  'cache-aside that stores a stale row': race(
    (fill) => `
  db.configure({ rows: { price: 10 } });
  const read = async () => { if ((await ann.get('price')) === null) { ${fill} } };
  const write = async () => { await sleep(15); await db.set('price', 12); await bob.del('price', 'lease'); };
  await Promise.all([read(), write()]);
  check((await main.get('price')) !== '10', 'the cache keeps the old price');`,
    `await ann.set('price', await db.get('price'), 'EX', 300);`,
    `await ann.set('lease', 'mine', 'EX', 5, 'NX');
    await ann.eval("if redis.call('GET', 'lease') then redis.call('SET', 'price', ARGV[1], 'EX', 300) end", 0, await db.get('price'));`,
  ),
  'INCR without its EXPIRE': race(
    (hit) => `
  const hit = async (redis) => { ${hit} };
  await Promise.all([hit(ann), hit(bob)]);
  check((await main.ttl('hits')) !== -1, 'the counter never expires');`,
    `if ((await redis.incr('hits')) === 1) await redis.expire('hits', 60);`,
    `await redis.multi().incr('hits').expire('hits', 60, 'NX').exec();`,
    { deaths: true },
  ),
  'a job lost between BRPOP and its work': race(
    (take) => `
  await main.lpush('jobs', 'one', 'two');
  const work = async (redis) => { ${take} };
  await Promise.all([work(ann), work(bob)]);
  const kept = new Set([...(await main.smembers('done')), ...(await main.lrange('jobs', 0, -1)), ...(await main.lrange('taken', 0, -1))]);
  check(kept.size === 2, 'a job was lost');`,
    `const [, job] = await redis.brpop('jobs', 1); await sleep(5); await redis.sadd('done', job);`,
    `const job = await redis.blmove('jobs', 'taken', 'RIGHT', 'LEFT', 1);
    await sleep(5); await redis.sadd('done', job); await redis.lrem('taken', 1, job);`,
    { deaths: true },
  ),
  'a retry that charges twice': race(
    (charge) => `
  ${charge}
  check((await main.get('spent')) === '5', 'it was charged twice');`,
    `await ann.incrby('spent', 5);`,
    `await ann.eval("if redis.call('SETNX', 'order:1', 1) == 1 then redis.call('INCRBY', 'spent', 5) end", 0);`,
    { lostReplies: true },
  ),
  'two owners after a failover': race(
    (confirm) => `
  const take = async (redis) => (await redis.set('lock', 1, 'NX')) === 'OK' && ${confirm};
  const owners = await Promise.all([take(ann), take(bob)]);
  check(owners.filter(Boolean).length <= 1, 'two owners');`,
    'true',
    `(await db.incr('owner')) === 1`,
    { failovers: true },
  ),
  'a counter that expires between its read and its INCR': race(
    (hit) => `
  await main.set('hits', 1, 'EX', 60);
  ${hit}
  check((await main.ttl('hits')) !== -1, 'the counter never expires');`,
    `if (await ann.get('hits')) await ann.incr('hits');`,
    `await ann.multi().incr('hits').expire('hits', 60, 'NX').exec();`,
  ),
  'a pipeline taken for a transaction': race(
    (batch) => `
  await main.mset({ a: 10, b: 0 });
  const audit = async () => { await sleep(1); const [a, b] = await bob.mget('a', 'b'); check(+a + +b === 10, 'money is missing'); };
  await Promise.all([ann.${batch}().decrby('a', 3).incrby('b', 3).exec(), audit()]);`,
    'pipeline',
    'multi',
  ),
};
