import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress } from 'node:zlib';
import { root, SetupError } from './shell.js';

const folder = join(root, 'dist/site/widget');

/**
 * A module, and those that it imports at once.
 * @param {string} name
 * @returns {string[]}
 */
function loadedWith(name) {
  const imports = readFileSync(join(folder, name), 'utf8').matchAll(/\b(?:from|import)"\.\/([^"]+)"/g);
  return [name, ...Array.from(imports, ([, imported = '']) => loadedWith(imported)).flat()];
}

/** Prints the widget's downloads, with brotli at its highest level, and rejects if one is over its budget. */
export async function checkSizes() {
  const names = readdirSync(folder);
  const compressed = async (/** @type {string} */ name) =>
    (await promisify(brotliCompress)(readFileSync(join(folder, name)))).length;
  const sizes = await Promise.all(names.map(compressed));
  const bytesOf = (/** @type {string[]} */ files) =>
    sizes.reduce((sum, size, index) => (files.includes(names[index] ?? '') ? sum + size : sum), 0);
  const budgets = [
    { what: 'before a widget is near the screen', files: loadedWith('kvlab-widget.js'), most: 30_000 },
    {
      what: 'all that a page can fetch',
      files: names.filter((name) => !name.endsWith('.txt')),
      most: 400_000,
    },
  ];
  for (const { what, files, most } of budgets) console.log(`${what}: ${bytesOf(files)} of ${most} bytes`);
  const over = budgets.filter(({ files, most }) => bytesOf(files) > most);
  if (over.length > 0) throw new SetupError(`Over the budget: ${over.map(({ what }) => what).join('; ')}`);
}
