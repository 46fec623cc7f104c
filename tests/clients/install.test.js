// The tarball of `npm pack`, installed outside the checkout with no network.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/cli.js';
import { withReference } from '../support/reference.js';
import { root } from './support.js';

const { cwd: scratch, file } = scratchFolder();
const cwd = join(scratch, 'мой проект');
const put = (name, content) => file(`мой проект/${name}`, content);
const installed = (path) => join(cwd, 'node_modules/kvlab', path);
const BIN = join(cwd, 'node_modules/.bin/kvlab');
/** Without what `npm test` adds, which points at the checkout. */
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_/.test(name)));

const output = async (program, args, options) =>
  (await promisify(execFile)(program, args, { cwd, env, ...options })).stdout;

beforeAll(async () => {
  put('package.json', '{}');
  put('script.redis', 'SET otp 4711 EX 300\nGET otp');
  // dist/ is built already, and other tests are reading it.
  const tarball = await output('npm', ['pack', '--ignore-scripts', '--pack-destination', cwd], { cwd: root });
  await output('npm', ['install', '--offline', '--no-audit', `./${tarball.trim()}`]);
});

test('it needs no other package, and holds no sources', () => {
  expect(readdirSync(join(cwd, 'node_modules')).filter((name) => name[0] !== '.')).toEqual(['kvlab']);
  expect(readdirSync(installed('')).filter((name) => !/^(README|LICENSE)/.test(name))).toEqual([
    'dist',
    'package.json',
  ]);
});

test('npx kvlab runs a script, in the lab and on a real server', async () => {
  expect(await output('npx', ['--offline', 'kvlab', 'run', 'script.redis'])).toBe('OK\n"4711"\n');
  await withReference(async (server) => {
    await output(BIN, ['run', '--url', `redis://127.0.0.1:${server.port}`, 'script.redis']);
    expect(server.cli('GET otp')).toBe('"4711"\n');
  });
});

test('kvlab play serves the playground and its script', async () => {
  const child = spawn(BIN, ['play', '--port', '0'], { cwd, env });
  onTestFinished(() => child.kill());
  const [address] = /http:\S+/.exec((await once(child.stdout, 'data'))[0]);
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(address)).text());
  expect((await fetch(new URL(script, address))).status).toBe(200);
});

test('kvlab build finds the widget, and the licences of the playground that goes with it', async () => {
  put('post.md', '```redis\nPING\n```');
  expect(await output(BIN, ['build', 'post.md', '--out', 'site'])).toBe('site/post.html: 1 live block\n');
  expect(readdirSync(join(cwd, 'site/widget'))).toEqual(
    expect.arrayContaining(['kvlab-widget.js', 'kvlab.html']),
  );
  expect(readFileSync(join(cwd, 'site/widget/THIRD-PARTY-NOTICES.txt'), 'utf8')).toContain(
    '===== monaco-editor',
  );
});

test('import, require and the types work', async () => {
  const use = "createLab().then((lab) => console.log(lab.call('PING'), typeof listen));";
  const imports = "import { createLab } from 'kvlab'; import { listen } from 'kvlab/node';";
  put('use.mjs', imports + use);
  put('use.cjs', `const { createLab } = require('kvlab'), { listen } = require('kvlab/node'); ${use}`);
  for (const name of ['use.mjs', 'use.cjs'])
    expect(await output(process.execPath, [name])).toBe('PONG function\n');

  const typed = `${imports}
    export const port = createLab().then(async (lab): Promise<number> => (await listen(lab)).port);
    // @ts-expect-error There is no such clock.
    void createLab({ clock: 'sundial' });`;
  for (const name of ['use.mts', 'use.cts']) put(name, typed);
  const tsc = [
    join(root, 'node_modules/typescript/bin/tsc'),
    ...'--noEmit --strict --target es2022 --lib es2023'.split(' '),
  ];
  // node16 is stricter than nodenext: it does not let CommonJS have the types of an ES module.
  for (const flags of [
    '--module node16 use.mts use.cts',
    '--module esnext --moduleResolution bundler use.mts',
  ]) {
    // tsc reports on stdout, which a rejection's message leaves out.
    const checking = output(process.execPath, [...tsc, ...flags.split(' ')]);
    expect(await checking.catch(({ stdout, message }) => stdout || message)).toBe('');
  }
});

test('it carries the licences of what it bundles', () => {
  const notices = readFileSync(installed('dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  // The bundler names each file that it took.
  const bundled = readFileSync(installed('dist/cli.js'), 'utf8').match(
    /(?<=^\/\/ .*node_modules\/)(@[^/]+\/)?[^/]+/gm,
  );
  expect(bundled).toContain('ioredis');
  for (const name of new Set([
    ...bundled,
    'monaco-editor',
    '@xterm/xterm',
    'lit-html',
    'Emscripten',
    'musl',
    'Codicons',
  ])) {
    expect(notices.match(/(?<=^===== )[^ ]+/gm)).toContain(name);
  }
  expect(notices).toMatch(/Lua\.org, PUC-Rio[^]*Yann Collet/);
  expect(readFileSync(installed('dist/site/THIRD-PARTY-NOTICES.txt'), 'utf8')).toBe(notices);
  expect(readFileSync(installed('dist/site/widget/THIRD-PARTY-NOTICES.txt'), 'utf8')).toMatch(
    /PUC-Rio[^]*===== lit-html/,
  );
});
