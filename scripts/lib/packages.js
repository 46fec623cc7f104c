import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, step } from './shell.js';

/** Installs the npm packages, unless they already match the lock file. */
export async function ensurePackages() {
  const lock = readFileSync(join(root, 'package-lock.json'), 'utf8');
  const stamp = join(root, 'node_modules/.installed-lock.json');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return;
  // Under `npm install -g` or `npm pack --dry-run`, those flags would be inherited.
  const flags = ['--include=dev', '--no-audit', '--no-fund', '--no-global', '--no-dry-run'];
  await step('Installing npm packages', () => run('npm', ['ci', ...flags]));
  writeFileSync(stamp, lock);
}
