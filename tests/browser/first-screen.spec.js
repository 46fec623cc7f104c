import { expect } from './fixtures.js';
import { expectKeys, expectStored, records, reload, scriptOf, test } from './work-helpers.js';

const DEMO_KEYS = ['login:code', 'ranking', 'user:ada'];

const link = ({ page }, name) => page.getByRole('link', { name, exact: true });

async function expectDemoInView(playground) {
  const { page } = playground;
  const keys = playground.region('Keys');
  const command = playground.region('Last command');
  for (const part of [
    page.getByRole('heading', { name: 'See inside Redis' }),
    keys.getByRole('row', { name: /ranking zset skiplist/ }),
    keys.getByRole('row', { name: /login:code.* 4 min \d+ s/ }),
    command.getByText('O(log(N))', { exact: true }),
    link(playground, 'Course'),
    link(playground, 'Console'),
    playground.button('Experiments'),
    playground.button('Open a dump'),
  ])
    await expect(part).toBeInViewport({ ratio: 0.95 });
  await expect(command.locator('kv-picture')).toContainText('player120');
}

/** The share of the screen that the element's box takes. */
async function shareOf(locator) {
  const [box, screen] = [await locator.boundingBox(), locator.page().viewportSize()];
  return (box.width * box.height) / (screen.width * screen.height);
}

async function shareOfControls(page) {
  const bars = page.locator(
    'kv-app > :is(header, footer), .view-switch, .terminal-touch-line, .pane > * > .toolbar',
  );
  const shares = await Promise.all((await bars.filter({ visible: true }).all()).map(shareOf));
  return shares.reduce((sum, share) => sum + share);
}

test('a first visit shows a demo that has run, and looking at it keeps nothing', async ({
  page,
  playground,
}) => {
  await playground.open();
  await expect(page).toHaveTitle(/Redis/);
  await expectDemoInView(playground);
  await expect(playground.region('Terminal')).toContainText('(integer) 119');
  expect(await shareOf(page.locator('kv-key-picture'))).toBeGreaterThan(0.3);
  await playground.expectAccessible();

  await playground.region('Keys').getByRole('row', { name: 'user:ada' }).click();
  await playground.button('Clients').click();
  await playground.button('Pause').click();
  await playground.button('Earlier').click();
  await reload(playground);
  await expectDemoInView(playground);
  expect(await records(playground)).toEqual({});
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);

  await link(playground, 'Console').click();
  await expectKeys(playground);
  await expect(scriptOf(playground)).toHaveValue('');
  await page.getByRole('button', { name: 'A small hash' }).click();
  await expectKeys(playground, 'basket');
  await link(playground, 'Course').click();
  await expect(playground.region('Lessons')).toContainText('lesson 1 of');
  await link(playground, 'kvlab').click();
  await expectKeys(playground, ...DEMO_KEYS);
});

test('work in the demo is kept, and a returning visitor gets it', async ({ playground, openTab }) => {
  await playground.open();
  await expect(playground.button('Later')).toBeHidden();
  await playground.button('Overfill a hash').click();
  await expect(playground.region('Keys').getByRole('row', { name: /user:ada hash hashtable/ })).toBeVisible();
  await expect(playground.button('Later')).toBeVisible();
  expect(await playground.run('ZCARD ranking\nSET mine 1')).toEqual(['(integer) 200', 'OK']);
  await expectStored(playground, 'SET mine 1');
  const keys = ['login:code', 'mine', 'ranking', 'user:ada'];
  await expectKeys(await openTab(), ...keys);

  await link(playground, 'Console').click();
  await playground.run('SET later 1');
  await expectStored(playground, 'SET later 1');
  await playground.page.evaluate(() => localStorage.clear());
  await expectKeys(await openTab(), 'later');
  await playground.page.goBack();
  await expectKeys(playground, ...keys);
});

test('the page can be installed, and has a card for links', async ({ page, playground }) => {
  await playground.open();
  const browser = await page.context().newCDPSession(page);
  const { errors, manifest } = await browser.send('Page.getAppManifest');
  expect(errors).toEqual([]);
  expect(manifest).toMatchObject({ startUrl: playground.address, scope: playground.address });
  const card = await page.locator('[property="og:image"]').getAttribute('content');
  const response = await page.request.get(playground.address + card.split('/').at(-1));
  expect(response.headers()['content-type']).toBe('image/png');
});

/** The labels of the buttons and links that are cut short, or that reach out of their pane or of the screen. */
const misfits = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('button, nav a')]
      .filter((control) => control.checkVisibility() && !control.closest('kv-picture, article'))
      .filter((control) => {
        const { left, right } = control.getBoundingClientRect();
        const room = (control.closest('.pane') ?? document.body).getBoundingClientRect();
        return (
          left < room.left - 1 || right > room.right + 1 || control.scrollWidth > control.clientWidth + 1
        );
      })
      .map(({ textContent }) => textContent.trim()),
  );

test('in Russian every control fits a small laptop', async ({ page, playground }) => {
  await page.setViewportSize({ width: 1024, height: 700 });
  await playground.open('?lang=ru');
  expect(await misfits(page)).toEqual([]);
  await playground.chooseLesson('hash');
  await playground.run('HSET h f v\nEXPIRE h 100\nHGETALL h');
  await expect(page.locator('kv-bigger-button button')).toBeVisible();
  expect(await misfits(page)).toEqual([]);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });

  test('the demo is in view, and later a reply, its cost and its key are seen together', async ({
    page,
    playground,
  }) => {
    await playground.open();
    await expectDemoInView(playground);
    expect(await shareOf(page.locator('kv-key-picture'))).toBeGreaterThan(0.35);
    expect(await shareOfControls(page)).toBeLessThanOrEqual(0.2);
    await playground.expectAccessible();

    await playground.region('Terminal').getByPlaceholder('Command').fill('HLEN user:ada');
    await playground.button('Send').tap();
    for (const name of ['Terminal', 'Editor', 'Lessons', 'Last command']) {
      await page.getByRole('tab', { name, exact: true }).tap();
      const reply = name === 'Terminal' ? page.locator('.xterm-rows') : page.locator('.command-facts');
      for (const part of [
        reply.getByText('(integer) 2').last(),
        playground.region('Last command').getByText('O(1)', { exact: true }),
        playground.region('Keys').getByRole('row', { name: 'user:ada' }),
      ])
        await expect(part, name).toBeInViewport({ ratio: 0.9 });
      expect(await shareOfControls(page), name).toBeLessThanOrEqual(0.2);
    }

    await playground.more();
    await playground.button('RU').tap();
    for (const name of ['Уроки', 'Редактор', 'Терминал', 'Ключи', 'Последняя команда']) {
      await page.getByRole('tab', { name, exact: true }).tap();
      expect(await misfits(page), name).toEqual([]);
    }
  });
});

test('while the engine is on its way, a first visit shows the demo as a still picture', async ({
  page,
  playground,
}) => {
  let arrive;
  const arrival = new Promise((resolve) => (arrive = resolve));
  await page.route('**/kvlab-*.wasm', (route) => arrival.then(() => route.continue()));
  await page.goto(`${playground.address}?lang=ru`, { waitUntil: 'commit' });
  const poster = page.locator('.poster:visible');
  await expect(poster).toHaveAttribute('lang', 'ru');
  await expect(poster.getByRole('img')).toContainText('player120');
  arrive();
  await expect(page.locator('kv-picture')).toContainText('player120');
  await expect(page.locator('.poster')).toHaveCount(0);
});
