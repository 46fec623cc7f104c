// Lets a plain `node` script use modules that import the TypeScript sources, as Vitest lets the tests.
import { register } from 'node:module';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { isMainThread } from 'node:worker_threads';
import { transformSync } from 'esbuild';

if (isMainThread) register(import.meta.url);

export function resolve(specifier, context, next) {
  const insideSources = context.parentURL?.endsWith('.ts') && specifier.startsWith('.');
  return next(insideSources ? specifier.replace(/\.js$/, '.ts') : specifier, context);
}

export function load(url, context, next) {
  if (!url.endsWith('.ts')) return next(url, context);
  const { code } = transformSync(readFileSync(fileURLToPath(url), 'utf8'), {
    loader: 'ts',
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false } },
  });
  return { format: 'module', source: code, shortCircuit: true };
}
