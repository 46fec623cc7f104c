import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readShareFragment } from '../../web/ui/share-link.ts';
import { kvlab, lines, scratchFolder } from '../support/cli.js';
import { RACES } from './races.js';
import { programOf } from './support.js';

const { cwd, file } = scratchFolder();
const call = (...args) => kvlab(args, { cwd });
const stock = RACES['check-then-act on stock'];

test('run prints what a program logs and measures, in the lab of the scripts around it', async () => {
  const app = file(
    'app.js',
    programOf(
      `const redis = connect(); console.log(await redis.incr('n'), '\\x1b[2J'); await measure('wait', sleep(1000));`,
    ),
  );
  const { code, stdout } = await call('run', file('a.redis', 'SET n 4'), app, file('b.redis', 'GET n'));
  expect(code).toBe(0);
  expect(stdout).toMatch(/^OK\n5 ␛\[2J\n# modelled.*\nwait: 1, 1\/s, p50 1,000 ms.*\n"5"\n$/);
});

test('run exits 1 with the line of a check that fails, or of an error', async () => {
  expect(await call('run', file('check.js', programOf("check(false, 'no');")))).toEqual({
    code: 1,
    stdout: '',
    stderr: lines('check.js:2: check failed: no'),
  });
  expect(await call('run', file('empty.js', ''))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('export default'),
  });
});

test("explore's seed, script and link each repeat the failure", async () => {
  const name = file('stock.js', stock.faulty);
  expect((await call('run', name)).code).toBe(0);
  const { code, stdout } = await call('explore', name, '--out', 'story.redis');
  expect(code).toBe(1);
  expect(stdout).toMatch(/^stock\.js:\d+: check failed: the last item was sold twice\n/);
  expect(stdout).toMatch(/ann +:5 +GET stock → "1"\n[^]*bob +:5 +GET stock → "1"/);
  const [, seed] = /--seed (\d+)/.exec(stdout);
  expect((await call('run', name, '--seed', seed)).code).toBe(1);
  expect((await call('explore', name, '--seed', seed)).stdout).toContain(`Schedule 1 failed`);
  expect((await call('run', 'story.redis')).stdout).toContain('(integer) -1');
  expect((await readShareFragment(/#lab=\S+/.exec(stdout)[0])).script).toBe(
    readFileSync(join(cwd, 'story.redis'), 'utf8'),
  );
});

test('a clean result says how many schedules were tried, and claims no proof', async () => {
  const { code, stdout } = await call('explore', file('mended.js', stock.mended), '--runs', '50');
  expect([code, stdout]).toEqual([
    0,
    lines('No failure in 50 schedules. That is no proof: others were not tried.'),
  ]);
});

test('a script is not explored, and a program is not sent to a server', async () => {
  expect(await call('explore', file('s.redis', 'GET a'))).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is not a program'),
  });
  const refused = await call('run', file('p.js', stock.mended), '--url', 'redis://127.0.0.1:1');
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('runs only in a lab') });
});
