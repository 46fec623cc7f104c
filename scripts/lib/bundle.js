import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildGuest, QUICKJS_WASM } from './guest.js';
import { listFilesInPage, writeServiceWorker, writeSingleFile } from './offline.js';
import { root, runPackage, step } from './shell.js';
import { bundleWidget } from './widget.js';
import { buildWords } from './words.js';

/** @param {string} path */
const inDist = (path) => join(root, 'dist', path);

/** @type {import('esbuild').Plugin} */
const embeddedModule = {
  name: 'embedded-module',
  setup(build) {
    build.onResolve({ filter: /^\.\/load\.js$/ }, () => ({ path: join(root, 'web/node/embedded-load.ts') }));
  },
};

async function bundleScripts() {
  const { build } = await import('esbuild');
  /** @type {import('esbuild').BuildOptions} */
  const common = { absWorkingDir: root, bundle: true, target: 'node20', format: 'esm', platform: 'node' };
  const forNode = {
    entryPoints: { index: 'web/node/index.ts' },
    outdir: 'dist',
    plugins: [embeddedModule],
    inject: ['web/node/globals.ts'],
    define: { WASM_BASE64: JSON.stringify(readFileSync(join(root, 'build/wasm/kvlab.wasm'), 'base64')) },
  };
  await build({ ...common, ...forNode });
  await build({
    ...common,
    entryPoints: ['web/browser/index.ts'],
    outfile: 'dist/browser.js',
    platform: 'browser',
    inject: ['web/browser/globals.ts'],
  });
  await build({
    ...common,
    ...forNode,
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    define: { ...forNode.define, 'import.meta.url': '""' },
  });
  await build({
    ...common,
    entryPoints: ['web/cli/main.ts'],
    outfile: 'dist/cli.js',
    // ioredis's logger merely tries it, and would drag in whichever version some development tool has brought.
    external: ['supports-color'],
    // Bundled CommonJS packages call `require` for Node's own modules.
    banner: {
      js: `#!/usr/bin/env node\nimport { createRequire as makeRequire } from 'node:module';\nconst require = makeRequire(import.meta.url);`,
    },
  });
  chmodSync(inDist('cli.js'), 0o755);
  await build({
    absWorkingDir: root,
    bundle: true,
    entryPoints: ['web/cli/article/assets/page.ts', 'web/cli/article/assets/page.css'],
    outdir: 'dist/article',
  });
  await build({
    absWorkingDir: root,
    bundle: true,
    entryPoints: ['web/cli/analyze/dump-report.css'],
    outdir: 'dist',
  });
}

/** How a CommonJS bundle learns where it is. @type {import('esbuild').BuildOptions} */
const AS_COMMON_JS = {
  outExtension: { '.js': '.cjs' },
  format: 'cjs',
  define: { 'import.meta.url': 'moduleUrl' },
  banner: { js: `'use strict';\nconst moduleUrl = require('node:url').pathToFileURL(__filename).href;` },
};

/** `kvlab/node` and `kvlab/ioredis` load the library beside them, so that the engine is not embedded again. */
async function bundleCompanions() {
  const { build } = await import('esbuild');
  /** @param {string} library @returns {import('esbuild').BuildOptions} */
  const using = (library) => ({
    absWorkingDir: root,
    bundle: true,
    target: 'node20',
    platform: 'node',
    outdir: 'dist',
    inject: ['web/node/globals.ts'],
    plugins: [
      {
        name: 'library',
        setup: (each) =>
          each.onResolve({ filter: /^\.\.?\/index\.js$/ }, () => ({ path: library, external: true })),
      },
    ],
  });
  const [node, ioredis] = [{ node: 'web/node/clients.ts' }, { ioredis: 'web/node/ioredis-mock.ts' }];
  await build({ ...using('./index.js'), entryPoints: { ...node, ...ioredis }, format: 'esm' });
  await build({ ...using('./index.cjs'), entryPoints: node, outExtension: { '.js': '.cjs' }, format: 'cjs' });
  await build({
    ...using('./index.cjs'),
    entryPoints: ioredis,
    ...AS_COMMON_JS,
    footer: { js: 'module.exports = module.exports.default;' },
  });
}

const PLUGINS = ['markdown-it', 'remark'];

async function bundlePlugins() {
  const { build } = await import('esbuild');
  /** @type {import('esbuild').BuildOptions} */
  const common = { absWorkingDir: root, bundle: true, target: 'node20', platform: 'node', outdir: 'dist' };
  const entryPoints = PLUGINS.map((name) => `web/plugins/${name}.ts`);
  await build({ ...common, entryPoints: [...entryPoints, 'web/plugins/plugin-worker.ts'], format: 'esm' });
  await build({
    ...common,
    entryPoints,
    ...AS_COMMON_JS,
    // Hosts take what `require` gives for the plugin itself, and compiled imports take its `default`.
    footer: { js: 'module.exports = module.exports.default;\nmodule.exports.default = module.exports;' },
  });
}

async function writeTypes() {
  for (const folder of ['types', 'types-cjs']) rmSync(inDist(folder), { recursive: true, force: true });
  await runPackage('tsc', ['-p', 'tsconfig.package.json']);
  // TypeScript takes a declaration's module kind from the nearest package.json.
  cpSync(inDist('types'), inDist('types-cjs'), { recursive: true });
  writeFileSync(inDist('types-cjs/package.json'), '{ "type": "commonjs" }\n');
  for (const name of PLUGINS) {
    const path = inDist(`types-cjs/plugins/${name}.d.ts`);
    const declared = readFileSync(path, 'utf8').replace('export default function', 'declare function');
    writeFileSync(path, `${declared.replace('export {};\n', '')}export = kvlab;\n`);
  }
}

/** Writes the library, its types and the command line to dist/. */
export function buildPackage() {
  return step('Bundling the package', async () => {
    await buildWords();
    await buildGuest();
    await bundleScripts();
    await bundleCompanions();
    await bundlePlugins();
    cpSync(join(root, 'build/wasm/kvlab.wasm'), inDist('kvlab.wasm'));
    cpSync(QUICKJS_WASM, inDist('quickjs.wasm'));
    // For `import 'kvlab/widget'` in a page that is rendered on a server, and for its types.
    for (const name of ['widget-on-server.js', 'widget-on-server.d.ts'])
      writeFileSync(inDist(name), 'export {};\n');
    await writeTypes();
  });
}

/** Writes the playground and the widget to dist/site/. */
export async function buildSite() {
  await step('Building the playground', () => runPackage('vite', ['build', '--logLevel=warn']));
  await step('Packing it for use offline', async () => {
    listFilesInPage(inDist('site'));
    await writeServiceWorker(inDist('site'));
    await writeSingleFile(inDist('site'));
  });
  await step('Building the widget', bundleWidget);
}
