// What is on the disk, and what INFO says of it, beside a real server that is killed and started again.
import { createLab } from 'kvlab';
import { expect, test } from 'vitest';
import { printed, stepsOf } from '../support/engine.js';
import { startReference } from '../support/reference.js';
import { fieldsOf } from '../support/info.js';

const COUNTS = ['rdb_changes_since_last_save', 'rdb_saves', 'aof_rewrites']
  .map((name) => `EVAL "return redis.call('INFO', 'persistence'):match('${name}:%d+')" 0`)
  .join('\n');
const LOG = { appendonly: 'yes', appendfsync: 'always' };

test.each([
  [
    'FLUSHALL saves at once, even in a transaction',
    { save: '1000 1' },
    `SET a 1\nSAVE\nFLUSHALL\n${COUNTS}\nMULTI\nSET b 1\nFLUSHALL\nSET c 1\nEXEC\n${COUNTS}\n:crash\nDBSIZE`,
  ],
  [
    'DEBUG RELOAD is not counted as a save, and NOSAVE forgets no change',
    {},
    `SET a 1\nDEBUG RELOAD\n${COUNTS}\nSET b 1\nDEBUG RELOAD NOSAVE\n${COUNTS}\n:crash\nKEYS *`,
  ],
  [
    'CONFIG RESETSTAT forgets saves and rewrites',
    {},
    `SAVE\nSET a 1\nBGREWRITEAOF\n${COUNTS}\nCONFIG RESETSTAT\n${COUNTS}`,
  ],
  [
    'a replayed write is a change, and a use of its key',
    { ...LOG, 'maxmemory-policy': 'allkeys-lfu', 'lfu-log-factor': '0', 'lfu-decay-time': '0' },
    `SET n 1\nINCR n\nINCR n\nGET n\nSADD s a b c\n:crash\n${COUNTS}\nOBJECT FREQ n`,
  ],
  [
    'a replayed float that is whole is an int',
    LOG,
    'INCRBYFLOAT a 2\nINCREX b BYFLOAT 2\nOBJECT ENCODING a\n:crash\nOBJECT ENCODING a\nOBJECT ENCODING b',
  ],
])('%s', async (_, settings, script) => {
  const pairs = Object.entries(settings);
  const server = await startReference(pairs.flatMap(([name, value]) => [`--${name}`, value]));
  try {
    let real = '';
    for (const [index, part] of script.split(':crash\n').entries()) {
      if (index > 0) await server.crash();
      real += server.cli(`${part.trim()}\n`);
    }
    const setup = pairs.map(([name, value]) => `:repeat 1 CONFIG SET ${name} "${value}"\n`).join('');
    const steps = stepsOf(setup + script, { escape: true });
    expect(printed(steps.filter((step) => step.kind === 'command'))).toBe(real);
  } finally {
    await server.stop();
  }
});

const lastText = (script) => stepsOf(script).at(-1).text;

test('a FLUSHALL that was saved is not listed as lost', () => {
  expect(lastText('CONFIG SET save "1000 1"\nSET a 1\nFLUSHALL\nSET b 1\n:crash')).toMatch(
    /Lost 1 write:\n1\) SET b 1$/,
  );
});

test('a replayed key is as young as the restart', () => {
  expect(lastText('CONFIG SET appendonly yes\nSET a 1\n:advance 1h\n:crash\nOBJECT IDLETIME a')).toBe(
    '(integer) 0',
  );
});

test('a save point of no changes counts every save, however far the clock is moved', async () => {
  const saved = async (script) => {
    const lab = await createLab();
    const start = lab.call('LASTSAVE');
    lab.run(`CONFIG SET save "2 0"\nSET a 1 PX 4500\n${script}`);
    const { rdb_saves, rdb_last_save_time } = fieldsOf(lab.call('INFO', 'persistence'));
    lab.close();
    return [Number(rdb_saves), rdb_last_save_time - start];
  };
  const inSteps = await saved(':advance 1s\n'.repeat(100));
  expect(inSteps).toEqual([33, 99]);
  expect(await saved(':advance 100s')).toEqual(inSteps);
  expect(await saved('BLPOP none 100')).toEqual(inSteps);
  expect(await saved(':advance 3650d')).toEqual([(3650 * 86_400) / 3, 3650 * 86_400]);
});

test.each([
  ['SAVE', ':crash'],
  ['SAVE', 'DEBUG RELOAD NOSAVE'],
  [':replica lag 1s', ':failover'],
])('under cluster rules, another database does not come back by %s and %s', (keep, restore) => {
  const script = `SET kept 1\nSELECT 1\nSET a 1\n${keep}\nDEL a\nSELECT 0\n:cluster\n${restore}\nINFO keyspace`;
  expect(lastText(script).match(/db\d+/g)).toEqual(['db0']);
});

test('under cluster rules, a file with another database is refused', async () => {
  const lab = await createLab();
  lab.run('SELECT 2\nSET a 1');
  const file = lab.saveRdb();
  lab.run(':reset\n:cluster');
  expect(() => lab.loadRdb(file)).toThrow('database 2, and a cluster has database 0 alone');
  lab.close();
});
