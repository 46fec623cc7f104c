import type { LabOptions } from '../core/lab.js';
import { createLab } from '../node/index.js';
import { listen } from '../node/listen.js';
import { causeOf, UsageError } from './usage-error.js';

interface ServeFlags extends LabOptions {
  port: number;
  host: string;
}

const isLoopback = (address: string): boolean => /^(::ffff:)?127\.|^::1$/.test(address);

/** `kvlab serve`: one lab on a TCP port, until a signal stops it. */
export async function serve({ port, host, ...options }: ServeFlags): Promise<void> {
  const lab = await createLab(options);
  const server = await listen(lab, { port, host }).catch((error: NodeJS.ErrnoException) => {
    const flag = error.code === 'EADDRINUSE' || error.code === 'EACCES' ? '--port' : '--host';
    throw new UsageError(
      `cannot listen on port ${port} of ${JSON.stringify(host)}: ${causeOf(error).replace(/\.$/, '')}. ` +
        `Choose another with ${flag}`,
    );
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => lab.close());
  if (!isLoopback(server.host)) console.error('kvlab: warning: other machines can reach this server.');
  console.log(`Listening on ${server.url}`);
  if (options.clock === 'manual') console.log('The clock stands still; DEBUG SLEEP <seconds> moves it.');
  console.log('Ctrl+C stops it. Nothing is saved.');
}
