import { root } from './shell.js';

/**
 * Bundles for a browser. With `write: false`, gives the code.
 * @param {import('esbuild').BuildOptions} options
 */
export async function bundleMinified(options) {
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    absWorkingDir: root,
    bundle: true,
    minify: true,
    target: 'es2022',
    ...options,
  });
  return outputFiles?.[0]?.text ?? '';
}
