// npm test [-- FILTER…]
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ensureBrowsers } from './lib/browser.js';
import { checks } from './lib/checks.js';
import { buildNative } from './lib/cmake.js';
import { buildProduct } from './lib/product.js';
import { main, root, run, runPackage } from './lib/shell.js';
import { checkSizes } from './lib/sizes.js';
import { Tally } from './lib/tally.js';
import { browserResults, nodeResults, reports, unitResults } from './lib/test-reports.js';
import { testFiles } from './lib/test-files.js';
import { otherServer, otherServerNames, pythonWithRedis, referenceFolder } from './lib/toolchain.js';

/** @param {string[]} files */
const unitTests = (files) =>
  run('build/native/tests/unit_tests', [
    ...['-r', 'console', '-r', `automake::out=${reports}/unit.txt`],
    ...['--filenames-as-tags', files.map((file) => `[#${basename(file, '.cpp')}]`).join()],
  ]);

/**
 * @param {Tally} tally
 * @param {ReturnType<typeof testFiles>} files
 */
async function runTests(tally, { unit, node, browser }) {
  if (unit.length > 0) {
    await tally.add('Unit tests of the engine', () => unitTests(unit), unitResults);
  }
  if (node.length > 0) {
    const flags = ['--reporter=default', '--reporter=json', `--outputFile=${reports}/node.json`];
    await tally.add(
      'Transcripts, differential tests and Node tests',
      () => runPackage('vitest', ['run', ...flags, ...node]),
      nodeResults,
    );
  }
  if (browser.length > 0) {
    const env = { ...process.env, PLAYWRIGHT_JSON_OUTPUT_FILE: `${reports}/browser.json` };
    await tally.add(
      'Browser tests',
      () => runPackage('playwright', ['test', '--reporter=list,json', ...browser], { env }),
      browserResults,
    );
  }
}

/** @param {Tally} tally */
async function runChecks(tally) {
  for (const [name, check] of Object.entries(checks)) await tally.add(name, check);
  await tally.add('Download sizes', checkSizes);
}

async function installServers() {
  await referenceFolder();
  for (const name of otherServerNames) await otherServer(name);
  await pythonWithRedis();
}

/** @param {string} file */
const runsNativeBuild = (file) => /(support|build)\/native/.test(readFileSync(join(root, file), 'utf8'));

await main(async () => {
  const filters = process.argv.slice(2);
  const files = testFiles(filters);
  // Browsers come first, since a user may have to install them by hand.
  if (files.browser.length > 0) await ensureBrowsers();
  await buildProduct();
  if (files.unit.length > 0 || files.node.some(runsNativeBuild)) await buildNative();
  if (files.node.length > 0) await installServers();
  rmSync(reports, { recursive: true, force: true });
  mkdirSync(reports);

  const tally = new Tally();
  // The static checks run alongside the tests, which leave a core idle.
  await Promise.all([runTests(tally, files), filters.length === 0 && runChecks(tally)]);
  tally.report();
});
