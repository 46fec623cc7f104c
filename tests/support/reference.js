// The real Redis 8.8.0, started for one test file and stopped after it.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { otherServer, otherServerNames, referenceFolder } from '../../scripts/lib/toolchain.js';

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Gives, once the server is ready, a function that kills it. */
async function launch(program, flags) {
  const server = spawn(program, flags, { env: { ...process.env, LC_ALL: 'C' } });
  const kill = () => server.kill('SIGKILL');
  process.once('exit', kill);
  const exited = once(server, 'exit');

  let log = '';
  await new Promise((resolve, reject) => {
    server.stdout.on('data', (chunk) => (log += chunk).includes('Ready to accept') && resolve());
    exited.then(() => reject(new Error(`redis-server did not start:\n${log}`)), reject);
  });
  server.stdout.removeAllListeners('data').resume();
  return async () => {
    process.off('exit', kill);
    kill();
    await exited;
  };
}

/** `program` is for a server other than the reference. */
export async function startReference(extraArguments = [], program = undefined) {
  const folder = await referenceFolder();
  const directory = mkdtempSync(join(tmpdir(), 'kvlab-reference-'));
  const port = await freePort();
  const settings = { port, bind: '127.0.0.1', dir: directory, save: '' };
  Object.assign(settings, { 'enable-debug-command': 'yes' }, program ? {} : { 'locale-collate': 'C' });
  const flags = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const start = () => launch(program ?? join(folder, 'redis-server'), [...flags, ...extraArguments]);
  let kill = await start();

  return {
    port,
    directory,
    /** What `redis-cli --no-raw` prints for these lines, less its elapsed times; one character a byte. */
    cli(lines, flags = []) {
      const { stdout } = spawnSync(join(folder, 'redis-cli'), ['-p', String(port), '--no-raw', ...flags], {
        input: lines,
        maxBuffer: Infinity,
      });
      return stdout.toString('latin1').replace(/^\(\d+\.\d\ds\)\n/gm, '');
    },
    /** Kills the server, and starts it again with the same arguments and files. */
    async crash(onceDown = () => {}) {
      await kill();
      onceDown();
      kill = await start();
    },
    async stop() {
      await kill();
      rmSync(directory, { recursive: true });
    },
  };
}

/** By the name that `as` takes. */
export const startServer = async (as, extraArguments = []) =>
  startReference(extraArguments, otherServerNames.includes(as) ? await otherServer(as) : undefined);

/** Runs `use` with a fresh server. */
export async function withReference(use, as = undefined, extraArguments = []) {
  const reference = await startServer(as, extraArguments);
  try {
    return await use(reference);
  } finally {
    await reference.stop();
  }
}
