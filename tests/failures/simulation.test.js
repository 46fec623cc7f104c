// Random clients, clock moves, crashes and failovers. A failure names its seed, which replays it.
import { describe, expect, test } from 'vitest';
import { groups } from '../differential/groups.js';
import { Random } from '../differential/random.js';
import { createEngine, stepsOf } from '../support/engine.js';
import { nativeSteps } from '../support/native.js';
import { toLine } from '../support/resp.js';
import { DATA_GROUPS, generatorOf } from './support.js';

const SEEDS = Array.from({ length: Number(process.env.KVLAB_SEEDS ?? 30) }, (_, index) => index + 1);
const EXTRAS = [
  ['SELECT', '1'],
  ['SELECT', '0'],
  ['SWAPDB', '0', '1'],
  ['BGREWRITEAOF'],
  ['CONFIG', 'SET', 'stream-node-max-entries', '3'],
  ['CONFIG', 'SET', 'stream-node-max-entries', '100'],
  ['EVAL', "redis.call('SET', 'lua', math.random(1000), 'PX', 700) return redis.call('INCR', 'lua:n')", '0'],
  ['HSETEX', 'brief', 'PX', '150', 'FIELDS', '1', 'field', 'value'],
  [
    'FUNCTION',
    'LOAD',
    'REPLACE',
    "#!lua name=library\nredis.register_function('f', function() return 1 end)",
  ],
  ['FUNCTION', 'FLUSH'],
];
const STREAMS =
  `EVAL "local all = {} for db = 0, 15 do redis.call('SELECT', db) local keys = redis.call('KEYS', '*')
  table.sort(keys) for _, key in ipairs(keys) do if redis.call('TYPE', key).ok == 'stream' then
  all[#all + 1] = redis.call('XINFO', 'STREAM', key, 'FULL', 'COUNT', 0) end end end return all" 0`.replaceAll(
    '\n',
    '',
  );

class World {
  journal = [];
  output = [];

  constructor(seed) {
    this.random = new Random(seed);
    this.engine = createEngine({ seed });
    this.group = DATA_GROUPS[seed % DATA_GROUPS.length];
    this.generator = generatorOf(this.group, this.random);
  }

  /** A client that blocks stays blocked, as at a prompt. */
  run(script, client = 'main') {
    const { steps } = this.engine.start(script, { client, interactive: true }).resume();
    const text = steps.map((step) => step.text).join('\n');
    this.journal.push([script, client]);
    this.output.push(text);
    return text;
  }

  /**
   * Two changes are not sent on, by Redis either, and so are left out: a PFADD that fails halfway through a damaged
   * sketch, and the growth of a string under a BITFIELD whose writes all fail.
   */
  nextCommand() {
    const { argv } = this.generator.next();
    const damages = this.group === 'hyperloglog' && /^(SET|APPEND)/i.test(argv[0]);
    return damages || /^BITFIELD .* FAIL /i.test(argv.join(' ')) ? this.nextCommand() : argv;
  }

  act(count) {
    const { random } = this;
    for (const argv of groups[this.group].setup?.(random) ?? []) this.run(toLine(argv.map(String)), 'setup');
    for (; count > 0; count--) {
      const blocked = this.engine.status().clients.filter((client) => client.blocked);
      const client = `c${random.between(1, 3)}`;
      const command = () => toLine(random.chance(0.08) ? random.pick(EXTRAS) : this.nextCommand());
      if (blocked.some(({ name }) => name === client)) {
        if (random.chance(0.3)) this.run(`:disconnect ${client}`);
      } else if (random.chance(0.1)) this.run(`:advance ${random.pick([1, 40, 100, 250, 1100])}ms`);
      else if (random.chance(0.05)) this.run(['MULTI', command(), command(), 'EXEC'].join('\n'), client);
      else this.run(command(), client);
    }
    for (const { name, blocked } of this.engine.status().clients)
      if (blocked) this.run(`:disconnect ${name}`);
  }

  /** The digest leaves out deadlines and consumer groups, so those are read too. Expired data is freed first. */
  state() {
    this.run(':advance 100ms');
    const deadlines = [...Array(16).keys()].map((db) =>
      this.engine
        .keys({ db, limit: 1000 })
        .keys.map(({ name, ttlMs }) => [name, ttlMs && ttlMs + this.now()]),
    );
    // When an idle consumer last asked is not a change, in Redis either. The rest describes memory.
    const streams = this.run(STREAMS).replace(/"(seen-time|radix-tree-nodes|iids-duplicates)"\n.*/g, '');
    return { digest: this.run('DEBUG DIGEST'), libraries: this.run('FUNCTION LIST'), deadlines, streams };
  }

  now() {
    return this.engine.status().now;
  }

  /** Leaves the clock just after a tick at which nothing is about to expire. */
  settle() {
    this.run(':advance 2s');
    const nearDeadline = () => this.engine.status().nextEvent?.at < this.now() + 500;
    while (nearDeadline()) this.run(':advance 500ms');
  }
}

function inWorld(seed, story) {
  const world = new World(seed);
  try {
    story(world);
  } finally {
    world.engine.close();
  }
}

const FAULTS = ['delay 30ms', 'error "ERR fault"', 'lose-reply', 'drop'];

/** One thing that can happen to one of three shards. Many are refused in the state that they meet. */
function trouble(random) {
  const shard = `n${random.between(1, 3)}`;
  const node = random.chance(0.3) ? `${shard}-replica` : shard;
  return random.pick([
    `:crash ${node}`,
    `:stop ${node}`,
    `:start ${node}`,
    `:partition ${node}`,
    ':heal',
    `:failover ${shard}`,
    `:replica ${shard} lag ${random.pick([0, 30, 400])}ms`,
    `:skew ${node} ${random.pick(['-2s', '700ms', '5s'])}`,
    `:node ${random.pick([node, `${shard}-old`])}`,
    `:node ${shard}`,
    `:fault after ${random.between(0, 5)} times 2 ${random.pick(FAULTS)}`,
  ]);
}

const SHARDS = ['n1', 'n2', 'n3'];
const eachShard = (lines) => SHARDS.map((shard) => lines.replaceAll('nX', shard)).join('\n');

function sufferTroubles(world, layout) {
  world.run(
    `CONFIG SET appendonly ${world.random.pick(['yes', 'no'])}\n${layout} 3\n${eachShard(':replica nX lag 30ms')}`,
  );
  for (let round = 0; round < 25; round++) {
    world.run(trouble(world.random));
    world.act(8);
  }
}

/** Every third world evicts too. */
const pressure = (seed) => (seed % 3 ? 'PING' : 'CONFIG SET maxmemory 718000 maxmemory-policy allkeys-lru');

describe.each(SEEDS)('seed %i', (seed) => {
  test('appendfsync always loses nothing', () =>
    inWorld(seed, (world) => {
      world.run(`CONFIG SET appendonly yes appendfsync always\n${pressure(seed)}`);
      for (let round = 0; round < 3; round++) {
        world.act(80);
        expect(world.run(':crash')).toContain('No write was lost');
        world.act(40);
        world.run('CONFIG SET maxmemory 0');
        world.settle();
        const before = world.state();
        world.run(':crash');
        expect(world.state()).toEqual(before);
        world.run(pressure(seed));
      }
    }));

  test('a replica that has caught up equals its primary', () =>
    inWorld(seed, (world) => {
      for (let round = 0; round < 3; round++) {
        world.run(`${pressure(seed)}\n:replica lag ${world.random.pick([0, 30, 400])}ms`);
        world.act(80);
        if (world.random.chance(0.3)) world.run(':crash');
        world.act(40);
        world.run('CONFIG SET maxmemory 0');
        world.settle();
        world.run(':advance 400ms');
        world.settle();
        const before = world.state();
        expect(world.run(':failover')).toContain('No write was lost');
        expect(world.state()).toEqual(before);
      }
    }));

  const layout = seed % 2 ? ':cluster' : ':nodes';

  test('after any troubles, each healed replica equals its primary', () =>
    inWorld(seed, (world) => {
      sufferTroubles(world, layout);
      world.run(`:fault off\n:heal\n${eachShard(':start nX\n:start nX-replica\n:replica nX lag 0ms')}`);
      for (const { name, skewMs } of world.engine.status().nodes) world.run(`:skew ${name} ${-skewMs}ms`);
      world.run(':advance 10s');
      for (const shard of SHARDS) {
        const [primary, replica] = [shard, `${shard}-replica`].map((node) =>
          world.run(`:node ${node}\nDEBUG DIGEST`, 'judge'),
        );
        expect(replica, shard).toBe(primary);
      }
    }));

  test('troubles replay alike, natively under the sanitizers too', () =>
    inWorld(seed, (world) => {
      sufferTroubles(world, layout);
      inWorld(seed, (again) => {
        for (const [script, client] of world.journal) again.run(script, client);
        expect(again.output).toEqual(world.output);
      });
      const script = world.journal.map(([line, client]) => `:client ${client}\n${line}`).join('\n');
      const endless = /^(B[LRZ]|XREAD|WAIT).*\n?/gim;
      const ending = script.replace(endless, '');
      expect(nativeSteps(ending)).toEqual(stepsOf(ending, { escape: true }));
    }));

  test('however slots move, each key is on one shard', () =>
    inWorld(seed, (world) => {
      const { random } = world;
      const tags = [...'abcd'];
      world.run(
        `CONFIG SET appendonly yes appendfsync always\n:cluster 3\n${eachShard(':replica nX lag 0ms')}`,
      );
      const slots = tags.map((tag) => world.run(`CLUSTER KEYSLOT ${tag}`).match(/\d+/)[0]);
      const counts = new Map();
      for (let round = 0; round < 200; round++) {
        const [key, shard] = [`{${random.pick(tags)}}${random.between(1, 9)}`, random.pick(SHARDS)];
        if (random.chance(0.2))
          world.run(`:migrate ${random.pick(slots)} ${shard} ${random.pick(['', 0, 1, 3])}`);
        if (random.chance(0.05))
          world.run(random.pick([`:crash ${shard}`, `:failover ${shard}\n:start ${shard}`]));
        counts.set(key, (counts.get(key) ?? 0) + 1);
        expect(world.run(`INCR ${key}`, `c${random.between(1, 3)}`)).toBe(`(integer) ${counts.get(key)}`);
      }
      const held = SHARDS.flatMap((node) => world.engine.keys({ node }).keys.map(({ name }) => name));
      expect(held.sort()).toEqual([...counts.keys()].sort());
    }));

  test('a replay gives the same replies and state, however the clock is moved', () =>
    inWorld(seed, (world) => {
      world.run(`CONFIG SET save "1 3" appendonly ${seed % 2 ? 'yes' : 'no'}\n${pressure(seed)}`);
      for (let round = 0; round < 4; round++) {
        world.run(':replica lag 120ms');
        world.act(50);
        world.run(world.random.pick([':crash', ':failover']));
      }
      world.state();
      inWorld(seed, (again) => {
        const inTwo = (script) =>
          script.replace(/^:advance (\d+)ms$/, (_, ms) => `:advance 1ms\n:advance ${ms - 1}ms`);
        for (const [script, client] of world.journal) again.run(inTwo(script), client);
        expect(again.output.map((text) => text.trim())).toEqual(world.output.map((text) => text.trim()));
      });
    }));
});
