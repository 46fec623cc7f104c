// The projects of examples/embedding, built by their own tools from an installed copy of the package.
import { execFile } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import sirv from 'sirv';
import { createServer } from 'vite';
import { test as base, expect, serve, SITE, widgetIn } from './widget-host.js';

const ROOT = join(SITE, '../..');

const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  project: async ({}, use, { outputDir: folder }) => {
    const host = await serve(sirv(folder, { dev: true }));
    await use({
      folder,
      origin: host.origin,
      install(name) {
        cpSync(join(ROOT, 'examples/embedding', name), folder, { recursive: true });
        writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
        for (const path of ['package.json', 'dist/widget-on-server.js', 'dist/site/widget'])
          cpSync(join(ROOT, path), join(folder, 'node_modules/kvlab', path), { recursive: true });
      },
      node: (...args) => promisify(execFile)(process.execPath, args, { cwd: folder }),
    });
    host.close();
  },
});

async function expectCounting(page, address) {
  await page.goto(address);
  const widget = widgetIn(page);
  await widget.expectRun('(integer) 1');
  await expect(widget.element.locator('kv-picture figure')).toBeVisible();
  expect(page.workers()).toHaveLength(1);
}

test('Vite, built and in development', async ({ project, page }) => {
  project.install('vite');
  const { stderr } = await project.node(join(ROOT, 'node_modules/vite/bin/vite.js'), 'build', '--base=./');
  expect(stderr).not.toMatch(/kvlab/);
  await expectCounting(page, `${project.origin}/dist/`);

  const options = { root: project.folder, configFile: false, logLevel: 'warn' };
  const server = await createServer({ ...options, server: { host: '127.0.0.1', port: 0, watch: null } });
  try {
    await expectCounting(page, (await server.listen()).resolvedUrls.local[0]);
  } finally {
    await server.close();
  }
});

test('webpack, with no loader or plugin', async ({ project, page }) => {
  project.install('webpack');
  const { stdout } = await project.node(
    '--eval',
    `require('webpack')({ mode: 'production', entry: './main.js', performance: false, optimization: { minimize: false } }, (error, stats) =>
       console.log(error ?? stats.toString('errors-warnings')))`,
  );
  expect(stdout.trim()).toBe('webpack compiled successfully');
  await expectCounting(page, `${project.origin}/`);
});

test('VitePress, with its theme switch and its router', async ({ project, page }) => {
  project.install('vitepress');
  const vitepress = join(ROOT, 'node_modules/vitepress/bin/vitepress.js');
  await project.node(vitepress, 'build', '--base=/docs/', '--outDir=docs', '--minify=false');
  const complaints = [];
  page.on('console', (message) => /hydrat/i.test(message.text()) && complaints.push(message.text()));
  await page.goto(`${project.origin}/docs/`);
  await widgetIn(page, 1).expectRun('(integer) 42', '"{{ not a template }}"');

  await page.getByRole('switch').first().click();
  await expect(page.locator('[part=frame]').first()).toHaveCSS('color-scheme', 'dark');

  await page.getByRole('link', { name: 'The next page' }).click();
  await expect(widgetIn(page).editor).toHaveValue('GET visits');
  await widgetIn(page).expectRun('(nil)');
  expect(complaints).toEqual([]);
});
