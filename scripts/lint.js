import { checks, formatAll } from './lib/checks.js';
import { ensurePackages } from './lib/packages.js';
import { main } from './lib/shell.js';
import { buildGuest } from './lib/guest.js';
import { Tally } from './lib/tally.js';
import { buildWords } from './lib/words.js';

await main(async () => {
  await ensurePackages();
  if (process.argv.includes('--fix')) return formatAll();
  await buildWords();
  await buildGuest();
  const tally = new Tally();
  for (const [name, check] of Object.entries(checks)) await tally.add(name, check);
  tally.report();
});
