import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import sirv from 'sirv';
import { ensureBrowser } from '../../../scripts/lib/browser.js';
import { report } from './measure.js';

const site = fileURLToPath(new URL('../../../dist/site', import.meta.url));
const kilobytes = (files) =>
  files.reduce((sum, file) => sum + brotliCompressSync(readFileSync(join(site, file))).length / 1000, 0);

/** The editor is held back, which shows that the terminal does without it. */
async function filesBeforeFirstReply() {
  const files = new Set();
  const serve = sirv(site, { dev: true });
  const server = createServer((request, response) => {
    if (request.url.includes('monaco')) return;
    response.on('finish', () => response.statusCode === 200 && files.add(request.url));
    serve(request, response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await chromium.launch({ executablePath: await ensureBrowser() });
  try {
    const page = await browser.newPage({ serviceWorkers: 'block', locale: 'en-US' });
    await page.goto(`http://127.0.0.1:${server.address().port}/index.html`, { waitUntil: 'commit' });
    const terminal = page.getByRole('region', { name: 'Terminal', exact: true });
    await terminal.getByRole('textbox').pressSequentially('PING\n');
    await terminal.getByText('PONG').first().waitFor({ state: 'attached' });
    return [...files];
  } finally {
    await browser.close();
    server.close();
  }
}

export async function measureDownloads() {
  const engine = readdirSync(site, { recursive: true }).filter((file) => /^assets.*\.wasm$/.test(file));
  report('the engine, KB with brotli; its budget', kilobytes(engine), 300, { most: 1 });
  report(
    'before the terminal answers, KB with brotli; its budget',
    kilobytes(await filesBeforeFirstReply()),
    500,
    { most: 1 },
  );
}
