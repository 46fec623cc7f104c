// The built package, and what the tests of its clients share. All that is opened here is closed after its test.
import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { createLab } from '../../dist/index.js';
import { listen } from '../../dist/node.js';
import { connectToReference } from '../support/clients.js';

export const root = fileURLToPath(new URL('../..', import.meta.url));

export async function openLab(options) {
  const lab = await createLab(options);
  onTestFinished(() => lab.close());
  return lab;
}

export async function servedLab(options) {
  const lab = await openLab(options);
  const server = await listen(lab);
  return { lab, server, port: server.port };
}

/** A bare RESP client on a socket. */
export async function rawClient(server) {
  const client = await connectToReference(server);
  onTestFinished(() => void client.close());
  return client;
}

/** For what happens across a socket. The limit only ends a hang. */
export const eventually = (check) => vi.waitFor(check, { timeout: 120_000, interval: 5 });

export const infoField = (lab, name) => Number(new RegExp(`^${name}:(\\d+)`, 'm').exec(lab.call('INFO'))[1]);

/** Runs a program to its end without holding up the servers of this process. */
export function runProgram(file, args, input = '') {
  const env = { ...process.env, NO_COLOR: '1' };
  return new Promise((resolve) => {
    const child = execFile(file, args, { cwd: root, env }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
    // A program that reads no input may be gone before it is written.
    child.stdin.on('error', () => {}).end(input);
  });
}

export const runNode = (...args) => runProgram(process.execPath, args);
