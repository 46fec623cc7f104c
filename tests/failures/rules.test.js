// The rules of eviction, persistence, replication and slots, each put to a real server too.
import { describe, expect, test } from 'vitest';
import { Random } from '../differential/random.js';
import { connectToEngine, connectToReference } from '../support/clients.js';
import { createEngine, printed, stepsOf } from '../support/engine.js';
import { freePort, startReference } from '../support/reference.js';
import { fieldsOf } from '../support/info.js';
import { asker, until } from './support.js';

async function withServers(flagLists, use) {
  const servers = [];
  try {
    for (const flags of flagLists) servers.push(await startReference(await flags(...servers)));
    await use(...servers);
  } finally {
    for (const server of servers) await server.stop();
  }
}

const lines = (text) => text.trim().replace(/^ +/gm, '') + '\n';
const inLab = (directives, script) =>
  printed(stepsOf(`${directives}\n${script}`, { escape: true }).filter((step) => step.kind === 'command'));

test('a full server refuses what Redis refuses', () =>
  withServers([() => []], async (server) => {
    const script = lines(String.raw`
      SET kept 1
      SET brief 1 EX 1000
      FUNCTION LOAD "#!lua name=a\nredis.register_function('f', function() return 1 end)"
      CONFIG SET maxmemory 1
      SET a 1
      GET kept
      EXPIRE brief 2000
      MULTI
      GET kept
      EXEC
      MULTI
      SET a 1
      EXEC
      EVAL "return redis.call('SET', 'a', 1)" 0
      EVAL "redis.call('DEL', 'b') return redis.call('SET', 'a', 1)" 0
      EVAL "#!lua\nreturn 1" 0
      EVAL "#!lua flags=allow-oom\nreturn redis.call('SET', 'a', 2)" 0
      EVAL "#!lua flags=no-writes\nreturn redis.call('GET', 'a')" 0
      SCRIPT LOAD "#!lua\nreturn 1"
      FCALL f 0
      MULTI
      EVAL "#!lua\nreturn 1" 0
      EXEC
      CONFIG SET maxmemory 0
      MULTI
      SET a 1
      CONFIG SET maxmemory 1
      SET a 2
      EVAL "#!lua\nreturn 1" 0
      EXEC
      CONFIG SET maxmemory-policy volatile-ttl
      EXISTS brief
      DBSIZE
      SET a 1
      CONFIG SET maxmemory-policy allkeys-random
      DBSIZE
      SET a 1
      CONFIG SET maxmemory 0 maxmemory-policy allkeys-lfu lfu-log-factor 0
      SET a 1
      GET a
      OBJECT FREQ a
      OBJECT IDLETIME a
      RENAME a b
      OBJECT FREQ b
      CONFIG SET lfu-log-factor -1
      CONFIG SET appendfsync sometimes
      CONFIG SET save "60 1 300 0"
      CONFIG GET save
      CONFIG GET maxmemory-policy
      SAVE
      MULTI
      SAVE
      EXEC
      BGSAVE now
      MULTI
      BGSAVE
      BGREWRITEAOF
      EXEC
      ROLE
      WAIT 0 0
      WAIT 1 5
      CLUSTER KEYSLOT a`);
    expect(inLab('', script)).toBe(server.cli(script));
  }));

test('only a write makes a key young under an LRM policy, and any use under LRU', () =>
  withServers([() => []], async (server) => {
    const aged = (policy, command) =>
      `CONFIG SET maxmemory-policy ${policy}\nRESTORE k 0 ${dump} REPLACE IDLETIME 5000\n${command}\n` +
      `EVAL "return math.floor(redis.call('OBJECT', 'IDLETIME', 'k') / 1000)" 0\n`;
    const dump = server.cli('SET k 1\nDUMP k\nDEL k\n').split('\n')[1];
    const commands = ['GET k', 'INCR k', 'SET k 2', 'EXPIRE k 900', 'TOUCH k', 'TTL k', 'SETNX k 1'];
    const script = ['allkeys-lrm', 'allkeys-lru']
      .flatMap((policy) => commands.map((each) => aged(policy, each)))
      .join('');
    expect(inLab('', script)).toBe(server.cli(script));
  }));

test('cluster rules are those of a real node that has every slot', () =>
  withServers(
    [async () => ['--cluster-enabled', 'yes', '--cluster-port', String(await freePort())]],
    async (server) => {
      server.cli('CLUSTER ADDSLOTSRANGE 0 16383\n');
      await until(() => server.cli('CLUSTER INFO\n').includes('cluster_state:ok'));
      const random = new Random(1);
      const name = () =>
        Array.from({ length: random.between(0, 7) }, () => random.pick([...'{}{}ab', '\\xff'])).join('');
      const script = lines(String.raw`
      SELECT 1
      SELECT 0
      SELECT x
      MOVE a 1
      SWAPDB 0 1
      COPY a a DB 1
      COPY {a}1 {a}2 DB 0
      MSET a 1 b 2
      MSET {a}1 1 {a}2 2
      RENAME {a}1 b
      ZUNIONSTORE a 1 b
      XREAD STREAMS a b 0 0
      SORT a BY w_*
      SORT {a} BY {a}w_*
      SORT {a} BY nosort GET #
      SORT {a} GET w
      SORT {a} GET {a}w*
      SORT {a} GET *{a}
      SORT a STORE b
      MULTI
      GET a
      GET b
      EXEC
      EXEC
      MULTI
      MGET a b
      EXEC
      WATCH a b
      EVAL "return 1" 2 a b
      EVAL "return redis.call('GET', 'b')" 1 a
      EVAL "return redis.call('MGET', 'a', 'b')" 0
      EVAL "#!lua\nreturn redis.call('GET', 'b')" 1 a
      EVAL "#!lua\nredis.call('GET', 'a') return redis.call('GET', 'b')" 0
      EVAL "#!lua flags=allow-cross-slot-keys\nreturn redis.call('GET', 'b')" 1 a
      EVAL "#!lua flags=no-cluster\nreturn 1" 0
      SSUBSCRIBE a b
      SUNSUBSCRIBE a b
      MULTI
      SPUBLISH b 1
      GET a
      EXEC
      MULTI
      SUNSUBSCRIBE b
      GET a
      EXEC
      EVAL "#!lua\nreturn redis.call('SPUBLISH', 'b', 1)" 1 a
      DEBUG DIGEST-VALUE a b
      ASKING
      READONLY
      READWRITE
      CLUSTER COUNTKEYSINSLOT 15495
      CLUSTER COUNTKEYSINSLOT 16384
      DEL {a}1
      CLUSTER GETKEYSINSLOT 15495 10
      CLUSTER GETKEYSINSLOT 1 -1
      CONFIG GET databases
      CONFIG GET cluster-enabled
      ${Array.from({ length: 300 }, () => `CLUSTER KEYSLOT "${name()}"`).join('\n')}`);
      expect(inLab(':cluster', script)).toBe(server.cli(script));
    },
  ));

test('WAIT, ROLE and min-replicas answer as with a real replica', () =>
  withServers(
    [() => ['--repl-diskless-sync-delay', '0'], ({ port }) => ['--replicaof', '127.0.0.1', String(port)]],
    async (primary, replica) => {
      await until(() => primary.cli('SET up 1\nWAIT 1 50\n').includes('(integer) 1'));
      const script = lines(String.raw`
        SET a 1
        WAIT 1 0
        WAIT 2 10
        WAIT -1 0
        WAIT 4294967297 0
        WAIT x 0
        WAIT 1 -1
        EVAL "return redis.call('WAIT', 2, 0)" 0
        WAITAOF 1 0 0
        WAITAOF 2 0 0
        WAITAOF 0 -1 0
        CONFIG SET min-replicas-to-write 1
        SET a 2
        CONFIG SET min-replicas-to-write 2
        SET a 3
        EVAL "#!lua\nreturn 1" 0
        GET a
        CONFIG SET min-replicas-to-write 0
        EVAL "redis.set_repl(redis.REPL_AOF) return redis.call('SET', 'unsent', 1)" 0
        SET a 4
        WAIT 1 0`);
      expect(inLab(':replica lag 5ms', script)).toBe(primary.cli(script));

      const shape = (text) => text.replace(/\d+/g, 'N').match(/^(?!master_replid|second_|repl_backlog).*/gm);
      const status = 'ROLE\nINFO replication\n';
      expect(shape(inLab(':replica lag 5ms', status)).filter(Boolean)).toEqual(
        shape(primary.cli(status)).filter(Boolean),
      );

      replica.cli('REPLICAOF NO ONE\n');
      const afterwards = 'MGET a unsent\nWAIT 1 10\n';
      expect(inLab(':replica lag 5ms', `${script}:failover\n${afterwards}`)).toBe(
        inLab(':replica lag 5ms', script) + replica.cli(afterwards),
      );
    },
  ));

test('WAITAOF answers as Redis does under each appendfsync', () =>
  withServers([() => ['--appendonly', 'yes']], async (server) => {
    const script = ['always', 'everysec', 'no']
      .map((policy) => `CONFIG SET appendfsync ${policy}\nINCR n\nWAITAOF 1 0 ${policy === 'no' ? 50 : 0}\n`)
      .join('');
    expect(inLab(':repeat 1 CONFIG SET appendonly yes', script)).toBe(server.cli(script));
  }));

describe('the hit rate of a cache under a skewed load', () => {
  const KEYS = 10_000;
  const ROUNDS = 4;
  // Reads a key, and sets it on a miss.
  const REQUEST =
    "if redis.call('GET', KEYS[1]) then return 1 end redis.call('SET', KEYS[1], ARGV[1], 'EX', ARGV[2]) return 0";

  async function hitRate(client, policy, pause) {
    const ask = asker(client);
    const sha = await ask('SCRIPT', 'LOAD', REQUEST);
    const random = new Random(7);
    const request = (key) =>
      ask('EVALSHA', sha, 1, `key:${key}`, 'v'.repeat(1000), random.between(1000, 9999));
    // Neither server's own buffers are a part of the cache.
    await Promise.all(Array.from({ length: 50 }, () => request('warm')));
    const own = Number(fieldsOf(await ask('INFO', 'memory')).used_memory);
    await ask('CONFIG', 'SET', 'maxmemory', own + 2_000_000, 'maxmemory-policy', policy);
    let [hits, requests] = [0, 0];
    for (let round = 0; round < ROUNDS; round++) {
      for (let batch = 0; batch < 200; batch++) {
        const skewed = () => Math.floor(KEYS ** random.fraction());
        const replies = await Promise.all(Array.from({ length: 20 }, () => request(skewed())));
        if (round === 0) continue;
        hits += replies.filter((reply) => Number(reply) === 1).length;
        requests += replies.length;
      }
      await pause();
    }
    expect(Number(fieldsOf(await ask('INFO', 'stats')).evicted_keys)).toBeGreaterThan(1000);
    return (100 * hits) / requests;
  }

  const policies = ['lru', 'lfu', 'lrm', 'random'].flatMap((order) => [
    `allkeys-${order}`,
    `volatile-${order}`,
  ]);
  test.concurrent.each([...policies, 'volatile-ttl'])('is within 3 points of Redis under %s', (policy) =>
    withServers([() => []], async (server) => {
      const engine = createEngine();
      const client = await connectToReference(server);
      // Idle times have a grain of a second, so each round has one of its own.
      const real = await hitRate(client, policy, () => client.call('BLPOP', 'nothing', '1'));
      const ours = await hitRate(connectToEngine(engine), policy, () => engine.advance(1000));
      client.close();
      engine.close();
      if (process.env.KVLAB_FIGURES) console.log(policy, real.toFixed(1), ours.toFixed(1));
      expect(Math.abs(ours - real)).toBeLessThan(3);
    }),
  );
});
