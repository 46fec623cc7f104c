// Times commands on the real server, by its own account.
import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { withReference } from '../../support/reference.js';
import { encode } from '../../support/resp.js';
import { play } from './cases.js';

const END = 'end-of-replies';
const KEPT_BYTES = 8192;
/** By how much the CPU time that the kernel reports may lag. */
const TICK_MICROS = 4000;
/** Long enough for the server's timer to finish a rehash, as the lab's does when its clock moves. */
const SETTLING_MS = 300;

/** Gives the end of the replies, as text: millions of items are dropped unread. `requests` are sent first, as they are. */
export function exchange(socket, commands, requests = '') {
  return new Promise((resolve) => {
    let tail = '';
    socket.on('data', (chunk) => {
      tail = (tail + chunk.subarray(-KEPT_BYTES).toString('latin1')).slice(-KEPT_BYTES);
      if (!tail.endsWith(`${END}\r\n`)) return;
      socket.removeAllListeners('data');
      resolve(tail);
    });
    socket.write(requests);
    for (const command of commands) socket.write(encode(command));
    socket.write(encode(['ECHO', END]));
  });
}

const figure = (info, pattern) => Number(new RegExp(`${pattern}([\\d.]+)`).exec(info)[1]);
const cpuMicros = (info) =>
  1e6 * (figure(info, 'used_cpu_user_main_thread:') + figure(info, 'used_cpu_sys_main_thread:'));

async function time(socket, commands) {
  const before = await exchange(socket, [
    ['CONFIG', 'RESETSTAT'],
    ['INFO', 'cpu'],
  ]);
  socket.cork();
  const replies = exchange(socket, [...commands, ['INFO', 'cpu', 'commandstats', 'errorstats']]);
  socket.uncork();
  const after = await replies;
  if (after.includes('errorstat_')) throw new Error(`${commands[0].join(' ')} failed:\n${after}`);
  const elapsed = figure(after, `cmdstat_${commands[0][0].toLowerCase()}:calls=\\d+,usec=`);
  // On a busy machine a long command's elapsed time includes other programs' turns.
  const cpu = cpuMicros(after) - cpuMicros(before);
  return Math.min(elapsed, cpu + TICK_MICROS) / commands.length;
}

/** Microseconds by case and size: the least of several runs. */
export function measure(options) {
  return withReference(async ({ port }) => {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true });
    await once(socket, 'connect');
    const fill = async (requests) => {
      await exchange(socket, [['FLUSHALL', 'SYNC']]);
      socket.write(requests);
      await exchange(socket, []);
      if (figure(await exchange(socket, [['DBSIZE']]), ':') > 2) await sleep(SETTLING_MS);
    };
    const results = await play({ fill, run: (commands) => time(socket, commands) }, options);
    socket.destroy();
    const micros = {};
    for (const { name, n, figures } of results) {
      // The server's clock counts whole microseconds.
      (micros[name] ??= {})[n] = Number((Math.min(...figures) || 0.5).toPrecision(3));
    }
    return micros;
  });
}
