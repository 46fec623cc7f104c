import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { serveSite } from '../node/site-server.js';
import { causeOf, UsageError } from './usage-error.js';

/** `kvlab play`: serves the site that was built beside this program. */
export async function play({ port }: { port?: number }): Promise<void> {
  const folder = fileURLToPath(new URL('site', import.meta.url));
  if (!existsSync(join(folder, 'index.html'))) {
    throw new UsageError(`there is no playground in ${folder}. Build it with "npm run build"`);
  }
  const url = await serveSite(folder, port).catch((error: unknown) => {
    throw new UsageError(`cannot listen on port ${port ?? 0}: ${causeOf(error)}. Choose another with --port`);
  });
  console.log(`The playground is at ${url}\nCtrl+C stops it.`);
}
