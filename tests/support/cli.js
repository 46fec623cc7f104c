// The built command line, as a child process.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer, text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export const startCli = (args, options) => spawn(process.execPath, [CLI, ...args], options);

/** Runs `kvlab` to its end. */
export async function kvlab(args, { input = '', cwd, encoding = 'utf8' } = {}) {
  const child = startCli(args, { cwd });
  // A refusal does not read all of its input.
  child.stdin.on('error', () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { code, stdout: stdout.toString(encoding), stderr };
}
