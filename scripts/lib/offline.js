import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { browserCheck } from './browser-check.js';
import { bundleMinified } from './minified.js';
import { noticesOf } from './notices.js';
import { root } from './shell.js';
import { withNoScript } from './words.js';

/** @param {string} name */
const source = (name) => join(root, 'web/playground', name);

/**
 * @param {string} name
 * @param {import('esbuild').BuildOptions} options
 */
const bundle = (name, options) =>
  bundleMinified({ entryPoints: [source(`offline/${name}`)], ...options, write: false });

/**
 * Has index.html name every file of its version, by which a service worker tells whether the host has them all.
 * @param {string} site
 */
export function listFilesInPage(site) {
  const files = readdirSync(join(site, 'assets')).map((name) => `assets/${name}`);
  const page = join(site, 'index.html');
  const list = `<meta name="kvlab-files" content="${files.join(' ')}" />`;
  writeFileSync(page, readFileSync(page, 'utf8').replace('</head>', `  ${list}\n  </head>`));
}

/**
 * Writes sw.js, which lists the playground's files in the folder.
 * @param {string} site
 */
export async function writeServiceWorker(site) {
  const { getManifest } = await import('workbox-build');
  const { manifestEntries, warnings } = await getManifest({
    globDirectory: site,
    globPatterns: ['index.html', 'manifest.webmanifest', 'icon-*.png', 'assets/**'],
    dontCacheBustURLsMatching: /^assets\//,
    maximumFileSizeToCacheInBytes: Number.MAX_SAFE_INTEGER,
  });
  if (warnings.length > 0) throw new Error(warnings.join('\n'));
  const define = {
    'self.__WB_MANIFEST': JSON.stringify(manifestEntries),
    'process.env.NODE_ENV': '"production"',
  };
  writeFileSync(join(site, 'sw.js'), await bundle('service-worker.ts', { format: 'iife', define }));
}

/**
 * A page from disk may start only classic workers.
 * @returns {import('vite').Plugin}
 */
const classicWorkers = () => ({
  name: 'classic-workers',
  enforce: 'pre',
  transform: (code) => code.replace(/(import\.meta\.url\)),\s*\{\s*type: 'module',?\s*\}/g, '$1'),
});

/** @returns {import('vite').Plugin} */
const withoutTypes = () => ({
  name: 'without-types',
  enforce: 'pre',
  load: (id) => (id.endsWith('/monaco-types.ts') ? 'export const registerTypes = () => {};' : null),
});

/** The playground built again, with no chunks. */
async function unsplitFiles() {
  const { build } = await import('vite');
  const result = await build({
    configFile: join(root, 'vite.config.js'),
    root: source(''),
    logLevel: 'warn',
    plugins: [classicWorkers(), withoutTypes()],
    worker: { format: 'iife' },
    experimental: {
      renderBuiltUrl: (name, { hostType }) =>
        hostType === 'js' ? { runtime: `packedFile(${JSON.stringify(name)})` } : undefined,
    },
    build: {
      write: false,
      cssCodeSplit: false,
      modulePreload: false,
      chunkSizeWarningLimit: Infinity,
      // WebAssembly is packed apart from the script.
      assetsInlineLimit: (name) => !name.endsWith('.wasm'),
      rolldownOptions: { output: { codeSplitting: false } },
    },
  });
  return /** @type {import('vite').Rolldown.RolldownOutput} */ (result).output;
}

/**
 * Writes kvlab.html: the playground in one file, which web/playground/offline/unpack.ts starts.
 * @param {string} site
 */
export async function writeSingleFile(site) {
  /** @type {import('../../web/playground/offline/unpack.js').PackedSite} */
  const packed = { script: '', styles: '', wasm: {}, workers: {} };
  for (const file of await unsplitFiles()) {
    const content = Buffer.from(file.type === 'chunk' ? file.code : file.source);
    const name = file.fileName;
    if (file.type === 'chunk' && file.isEntry) packed.script = String(content);
    else if (name.includes('check-browser')) continue;
    else if (name.endsWith('.js')) packed.workers[name] = String(content);
    else if (name.endsWith('.css')) packed.styles += String(content);
    else if (name.endsWith('.wasm'))
      packed.wasm[name] = `data:application/wasm;base64,${content.toString('base64')}`;
    else if (!/\.(html|svg)$/.test(name)) throw new Error(`kvlab.html has no place for ${name}.`);
  }
  const data = gzipSync(JSON.stringify(packed)).toString('base64');
  const unpack = await bundle('unpack.ts', { format: 'esm' });
  const ending = [
    `<script>${await browserCheck()}</script>`,
    `<script type="text/plain" id="packed">data:application/gzip;base64,${data}</script>`,
    `<!--\n${noticesOf(['web']).replace(/--(?=!?>)/g, '-- ')}-->`,
  ];
  const page = (await withNoScript(readFileSync(source('index.html'), 'utf8')))
    .replace(/<!-- For a host only -->.*<!-- End -->/s, '')
    .replace('./icon.svg', `data:image/svg+xml;base64,${readFileSync(source('icon.svg'), 'base64')}`)
    .replace(/<script .*<\/script>/, () => `<script type="module">${unpack}</script>`)
    .replace('</body>', () => `${ending.join('\n')}</body>`);
  writeFileSync(join(site, 'kvlab.html'), page);
}
