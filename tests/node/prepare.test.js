import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { root } from '../../scripts/lib/shell.js';

test.each(['ci', 'install', 'exec'])('npm %s in a built checkout builds nothing', (command) => {
  const { status, stderr } = spawnSync(process.execPath, ['scripts/prepare.js'], {
    cwd: root,
    env: { npm_command: command, INIT_CWD: root },
    encoding: 'utf8',
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
});
