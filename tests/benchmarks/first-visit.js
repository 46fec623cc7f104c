// node tests/benchmarks/first-visit.js
// A first visit to the playground on a slow phone's line and processor, from a host that serves brotli.
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { chromium } from '@playwright/test';
import { findProgram } from '../../scripts/lib/browser.js';
import { median, report } from './peers/measure.js';

const SITE = new URL('../../dist/site/', import.meta.url);
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
};
const LINE = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 };
const SLOWDOWN = 4;
const VISITS = 3;

const packed = new Map();
const server = createServer((request, response) => {
  const name = new URL(request.url, 'http://host').pathname.slice(1) || 'index.html';
  if (!existsSync(new URL(name, SITE))) return response.writeHead(404).end();
  if (!packed.has(name)) packed.set(name, brotliCompressSync(readFileSync(new URL(name, SITE))));
  response
    .writeHead(200, {
      'Content-Type': TYPES[extname(name)] ?? 'application/octet-stream',
      'Content-Encoding': 'br',
    })
    .end(packed.get(name));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const browser = await chromium.launch({ executablePath: findProgram('headless') });

/** Seconds from the first request until each thing is there. */
async function visit() {
  const context = await browser.newContext({
    viewport: { width: 390, height: 800 },
    hasTouch: true,
    isMobile: true,
    serviceWorkers: 'block',
  });
  const page = await context.newPage();
  const tools = await context.newCDPSession(page);
  await tools.send('Network.emulateNetworkConditions', LINE);
  await tools.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  await page.goto(`http://127.0.0.1:${server.address().port}/`, { waitUntil: 'commit' });
  const secondsUntil = async (isThere) =>
    (await page.waitForFunction(`(${isThere})() && performance.now()`, null, { timeout: 120_000 }))
      .jsonValue()
      .then((time) => time / 1000);
  const times = await Promise.all([
    secondsUntil(() => document.querySelector('h1, h2')?.checkVisibility()),
    secondsUntil(() =>
      [...document.querySelectorAll('svg, img')].some(
        (picture) => picture.getBoundingClientRect().width > 250,
      ),
    ),
    secondsUntil(() =>
      document.querySelector('kv-app')?.session?.history.notes.some(({ acts }) => acts.length > 0),
    ),
  ]);
  await context.close();
  return times;
}

// The first fills the host's cache.
await visit();
const visits = [];
while (visits.length < VISITS) visits.push(await visit());
for (const [index, [what, target]] of [
  ['text', 2],
  ["the demo's picture", 2],
  ['a command answered', 6],
].entries())
  report(`${what}, s; the target`, median(visits.map((times) => times[index])), target, { most: 1 });
await browser.close();
server.close();
