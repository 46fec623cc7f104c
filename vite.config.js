import { defineConfig } from 'vite';
import { browserCheckPlugin } from './scripts/lib/browser-check.js';
import { coursePlugin } from './scripts/lib/course.js';
import { buildGuest } from './scripts/lib/guest.js';
import { posterPlugin } from './scripts/lib/poster.js';
import { buildWords, wordsPlugin } from './scripts/lib/words.js';

// First, since the plugins bundle sources that import them.
await buildWords();
await buildGuest();

/**
 * Most readers of a link's card want its picture's whole address, which only the publisher knows.
 * @type {import('vite').Plugin}
 */
const siteAddressPlugin = {
  name: 'site-address',
  transformIndexHtml: {
    order: 'pre',
    handler(page) {
      const site = process.env.KVLAB_SITE;
      return page.replace('%SITE%', () => (site ? new URL(site.replace(/\/?$/, '/')).href : './'));
    },
  },
};

/**
 * Monaco's support for TypeScript would bring every feature of the editor, and a second copy of its worker.
 * @type {import('vite').Plugin}
 */
const leanMonacoPlugin = {
  name: 'lean-monaco',
  enforce: 'pre',
  transform(code, id) {
    if (id.endsWith('/vs/internal/common/workers.js')) return code.replace(/^import '.*';$/gm, '');
    return id.endsWith('/typescript/workerManager.js') ? code.replace(/^ *createWorker: .*$/m, '') : null;
  },
};

export default defineConfig({
  root: 'web/playground',
  base: './',
  plugins: [
    wordsPlugin(),
    coursePlugin(),
    browserCheckPlugin(),
    posterPlugin(),
    siteAddressPlugin,
    leanMonacoPlugin,
  ],
  worker: {
    format: 'es',
    // TypeScript's service is megabytes, so it stays out of the folder that is stored for use offline.
    rolldownOptions: {
      output: {
        entryFileNames: ({ name }) => `${name === 'typescript-worker' ? 'types' : 'assets'}/[name]-[hash].js`,
      },
    },
  },
  build: {
    outDir: '../../dist/site',
    emptyOutDir: true,
    target: 'es2022',
    // Monaco is one large chunk, loaded after the rest of the page is usable.
    chunkSizeWarningLimit: 5000,
    reportCompressedSize: false,
  },
});
