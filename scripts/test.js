import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ensureBrowser } from './lib/browser.js';
import { checks } from './lib/checks.js';
import { buildNative } from './lib/cmake.js';
import { buildProduct } from './lib/product.js';
import { main, root, run, runPackage } from './lib/shell.js';
import { checkSizes } from './lib/sizes.js';
import { Tally } from './lib/tally.js';
import { otherServer, referenceFolder } from './lib/toolchain.js';

const reports = join(root, 'build/reports');

/**
 * A skipped test counts as failed.
 * @param {string} name
 * @param {(report: any) => [passed: number, total: number]} read
 * @param {(text: string) => unknown} [parse]
 */
const counter =
  (name, read, parse = JSON.parse) =>
  () => {
    const file = join(reports, name);
    const [passed, total] = existsSync(file) ? read(parse(readFileSync(file, 'utf8'))) : [0, 0];
    return { passed, failed: total - passed };
  };

/**
 * @param {Tally} tally
 * @param {string | undefined} browser
 */
async function runTests(tally, browser) {
  await tally.add(
    'Unit tests of the engine',
    () => run('build/native/tests/unit_tests', ['-r', 'console', '-r', `automake::out=${reports}/unit.txt`]),
    // Catch2's JSON would list each of half a million assertions.
    counter(
      'unit.txt',
      (/** @type {string[]} */ lines) => [
        lines.filter((line) => line.startsWith(':test-result: PASS')).length,
        lines.length,
      ],
      (text) => text.trim().split('\n'),
    ),
  );
  await tally.add(
    'Transcripts, differential tests and Node tests',
    () =>
      runPackage('vitest', [
        'run',
        '--reporter=default',
        '--reporter=json',
        `--outputFile=${reports}/node.json`,
      ]),
    counter('node.json', (report) => [report.numPassedTests, report.numTotalTests]),
  );
  const env = {
    ...process.env,
    KVLAB_BROWSER: browser,
    PLAYWRIGHT_JSON_OUTPUT_FILE: `${reports}/browser.json`,
  };
  await tally.add(
    'Browser tests',
    () => runPackage('playwright', ['test', '--reporter=list,json'], { env }),
    counter('browser.json', ({ stats }) => [
      stats.expected,
      stats.expected + stats.unexpected + stats.flaky + stats.skipped,
    ]),
  );
  await tally.add('Download sizes', checkSizes);
}

/** @param {Tally} tally */
async function runChecks(tally) {
  for (const [name, check] of Object.entries(checks)) await tally.add(name, check);
}

async function installServers() {
  await referenceFolder();
  await otherServer('redis7');
  await otherServer('valkey');
}

await main(async () => {
  await buildProduct();
  const [browser] = await Promise.all([ensureBrowser(), buildNative().then(installServers)]);
  rmSync(reports, { recursive: true, force: true });
  mkdirSync(reports);

  const tally = new Tally();
  // The tests leave a core idle.
  await Promise.all([runTests(tally, browser), runChecks(tally)]);
  tally.report();
});
