import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commandNames } from './command-names.js';
import { readCourse } from './course.js';
import { QUICKJS_WASM } from './guest.js';
import { bundleMinified } from './minified.js';
import { noticesOf, WIDGET_SOURCES } from './notices.js';
import { root } from './shell.js';

const site = join(root, 'dist/site');
const folder = join(site, 'widget');
/** These cannot run a widget, but they get as far as saying so. */
const PARSED_BY = ['chrome80', 'firefox78', 'safari15'];

/**
 * theme.css is written for a whole page and the system's scheme. In a widget it is for the frame, and the host's.
 * @param {string} css
 */
const forFrame = (css) =>
  css
    .replace(/@media \(prefers-color-scheme: dark\) \{\s*:root/g, '@media all { .frame.dark')
    .replaceAll(':root', '.frame');

/**
 * Sends every imported style sheet to the widgets' shadow roots.
 * @type {import('esbuild').Plugin}
 */
const shadowStyles = {
  name: 'shadow-styles',
  setup(build) {
    build.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const css = forFrame(readFileSync(path, 'utf8'));
      const { code } = await build.esbuild.transform(css, {
        loader: 'css',
        minify: true,
        supported: { nesting: false },
      });
      const styles = JSON.stringify(join(root, 'web/widget/styles.ts'));
      return { contents: `import { addStyles } from ${styles}; addStyles(${JSON.stringify(code)});` };
    });
  },
};

/** @type {import('esbuild').Plugin} */
const embeddedFiles = {
  name: 'embedded-files',
  setup(build) {
    const path = join(root, 'web/widget/engine/embedded-files.ts');
    build.onResolve({ filter: /^\.\/(engine\/)?files\.js$/ }, () => ({ path }));
  },
};

/** @param {import('esbuild').BuildOptions} options */
const bundle = (options) => bundleMinified({ format: 'esm', charset: 'utf8', target: PARSED_BY, ...options });

/**
 * Under a name that changes with its content, so that a cache never pairs files of two versions.
 * @param {'engine' | 'programs'} stem
 * @param {string} extension
 * @param {string | Buffer} content
 */
function writeEngineFile(stem, extension, content) {
  const name = `${stem}-${createHash('sha256').update(content).digest('hex').slice(0, 8)}.${extension}`;
  writeFileSync(join(folder, name), content);
  return JSON.stringify(`./${name}`);
}

/** Writes dist/site/lessons/: the course, parsed, for the `lesson` attribute. */
async function writeLessons() {
  mkdirSync(join(site, 'lessons'), { recursive: true });
  for (const [language, lessons] of Object.entries(await readCourse())) {
    for (const [id, { outline, parts }] of lessons)
      writeFileSync(
        join(site, `lessons/${id}.${language}.json`),
        JSON.stringify({ title: outline.title, parts }),
      );
  }
}

/** Writes dist/site/widget/, the same as one classic script, and the lessons that it can show. */
export async function bundleWidget() {
  await writeLessons();
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const wasm = readFileSync(join(root, 'build/wasm/kvlab.wasm'));
  // The glue's own way to find the module is never used, and would mislead a bundler.
  const noAddress = { 'import.meta.url': '""' };
  const COMMAND_NAMES = JSON.stringify(JSON.stringify(await commandNames()));
  // Only a browser that can run the engine gets as far as the worker.
  const worker = {
    entryPoints: ['web/widget/engine/worker.ts'],
    write: false,
    define: noAddress,
    target: 'es2022',
  };
  const programWorker = { ...worker, entryPoints: ['web/worker/program/programs.ts'] };
  const interpreter = readFileSync(QUICKJS_WASM);

  await bundle({
    entryPoints: { 'kvlab-widget': 'web/widget/main.ts' },
    outdir: folder,
    splitting: true,
    plugins: [shadowStyles],
    external: ['./engine-*', './programs-*'],
    define: {
      COMMAND_NAMES,
      WASM_FILE: writeEngineFile('engine', 'wasm', wasm),
      WORKER_FILE: writeEngineFile('engine', 'js', await bundle(worker)),
      INTERPRETER_FILE: writeEngineFile('programs', 'wasm', interpreter),
      PROGRAM_WORKER_FILE: writeEngineFile('programs', 'js', await bundle(programWorker)),
    },
  });
  await bundle({ entryPoints: ['web/widget/embed.ts'], outdir: folder });
  cpSync(join(root, 'web/widget/embed.html'), join(folder, 'embed.html'));

  await bundle({
    entryPoints: ['web/widget/main.ts'],
    outfile: join(site, 'kvlab-widget.standalone.js'),
    format: 'iife',
    // Unlike a module, a classic script is read in the page's encoding.
    charset: 'ascii',
    footer: { js: `/*!\n${noticesOf(WIDGET_SOURCES).replaceAll('*/', '* /')}*/` },
    plugins: [shadowStyles, embeddedFiles],
    define: {
      ...noAddress,
      COMMAND_NAMES,
      WASM_BASE64: JSON.stringify(wasm.toString('base64')),
      WORKER_SOURCE: JSON.stringify(await bundle({ ...worker, format: 'iife' })),
      INTERPRETER_BASE64: JSON.stringify(interpreter.toString('base64')),
      PROGRAM_WORKER_SOURCE: JSON.stringify(await bundle({ ...programWorker, format: 'iife' })),
    },
  });
}
