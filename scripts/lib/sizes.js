import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import { bundleMinified } from './minified.js';
import { root, SetupError } from './shell.js';

const site = join(root, 'dist/site');

/** @param {string} file */
const read = (file) => readFileSync(join(site, file));

/**
 * @param {string} folder
 * @param {RegExp} pattern
 */
const filesIn = (folder, pattern) =>
  readdirSync(join(site, folder)).flatMap((name) => (pattern.test(name) ? `${folder}/${name}` : []));

/**
 * A module of the widget, and those that it imports statically.
 * @param {string} name
 * @returns {string[]}
 */
function loadedWith(name) {
  const imports = String(read(`widget/${name}`)).matchAll(/\b(?:from|import)"\.\/([^"]+)"/g);
  return [`widget/${name}`, ...Array.from(imports, ([, imported = '']) => loadedWith(imported)).flat()];
}

/** The page, all that it links, the lab's worker and the engine. A browser test shows that these are enough. */
export function filesBeforeTerminal() {
  const links = String(read('index.html')).matchAll(/\b(?:src|href)="\.\/([^"]+)"/g);
  return [
    'index.html',
    ...Array.from(links, ([, file = '']) => file),
    ...filesIn('assets', /^worker-|^kvlab-.*\.wasm$/),
  ];
}

/** Each download that has a budget, in bytes with brotli at its highest level. */
export async function measureSizes() {
  const glue = await bundleMinified({
    entryPoints: ['build/wasm/kvlab.js'],
    format: 'esm',
    external: ['node:*'],
    write: false,
  });
  const budgets = [
    {
      what: 'the engine, with its glue',
      parts: [...filesIn('assets', /^kvlab-.*\.wasm$/).map(read), glue],
      most: 720_000,
    },
    {
      what: 'the playground, before its terminal answers',
      parts: filesBeforeTerminal().map(read),
      most: 940_000,
    },
    {
      what: 'the widget, before one is near the screen',
      parts: [...new Set(loadedWith('kvlab-widget.js'))].map(read),
      most: 30_000,
    },
    {
      what: 'the widget, all that a page with no program can fetch',
      parts: filesIn('widget', /^(?!programs-).*(?<!\.txt)$/).map(read),
      most: 900_000,
    },
    {
      what: 'what the first program adds',
      parts: filesIn('widget', /^programs-/).map(read),
      most: 300_000,
    },
  ];
  return Promise.all(
    budgets.map(async ({ what, parts, most }) => {
      const packed = await Promise.all(parts.map((part) => promisify(brotliCompress)(part)));
      return { what, bytes: packed.reduce((sum, { length }) => sum + length, 0), most };
    }),
  );
}

/** Prints the downloads, and rejects if one is over its budget. */
export async function checkSizes() {
  const sizes = await measureSizes();
  for (const { what, bytes, most } of sizes) console.log(`${what}: ${bytes} of ${most} bytes`);
  const over = sizes.filter(({ bytes, most }) => bytes > most);
  if (over.length > 0) throw new SetupError(`Over the budget: ${over.map(({ what }) => what).join('; ')}`);
}
