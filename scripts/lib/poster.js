import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundleMinified } from './minified.js';
import { root } from './shell.js';

/**
 * Puts the demo's first screen into index.html, as the engine that was just built draws it.
 * @returns {import('vite').Plugin}
 */
export const posterPlugin = () => ({
  name: 'poster',
  apply: 'build',
  async transformIndexHtml(page) {
    const entryPoints = ['web/playground/poster/render.ts'];
    const code = await bundleMinified({ entryPoints, format: 'esm', write: false });
    const { renderPosters } = await import(
      `data:text/javascript;base64,${Buffer.from(code).toString('base64')}`
    );
    const posters = await renderPosters(readFileSync(join(root, 'build/wasm/kvlab.wasm')));
    return page.replace('<noscript>', (tag) => posters + tag);
  },
});
