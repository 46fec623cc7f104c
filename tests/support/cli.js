// The built command line, as a child process.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterAll } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export const startCli = (args, options) => spawn(process.execPath, [CLI, ...args], options);

/** Runs `kvlab` to its end. */
export async function kvlab(args, { input = '', cwd, env, encoding = 'utf8' } = {}) {
  const child = startCli(args, { cwd, env: { ...process.env, ...env } });
  // A refusal does not read all of its input.
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code, stdout: stdout.toString(encoding), stderr };
}

export const lines = (...texts) => texts.map((line) => `${line}\n`).join('');

/** A folder that lasts as long as the test file. `file` writes into it, and gives the name back. */
export function scratchFolder() {
  const cwd = mkdtempSync(join(tmpdir(), 'kvlab-cli-'));
  afterAll(() => rmSync(cwd, { recursive: true }));
  function file(name, content) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
    return name;
  }
  return { cwd, file };
}
