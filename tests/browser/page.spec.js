import { expect, test } from './fixtures.js';

const PANES = ['Lessons', 'Editor', 'Terminal', 'Keys', 'Last command'];

/** Puts something in every part of the frame. */
const BUSY_LAB = `DEBUG SET-ACTIVE-EXPIRE 0
MSET ghost 1 read 2
EXPIRE ghost 1
EXPIRE read 1
SET otp 4711 EX 300
:advance 2s
GET read
:repeat 513 HSET cart field:$i $i`;

for (const [file, cause] of [
  ['*.wasm', 'HTTP 404'],
  ['worker-*.js', 'could not be loaded'],
]) {
  test(`the page says so when ${file} is missing`, async ({ page, playground }) => {
    await page.context().route(`**/assets/${file}`, (route) => route.fulfill({ status: 404 }));
    await page.goto(playground.address);
    await expect(page.getByRole('alert')).toContainText('The engine could not be loaded.');
    await expect(page.getByRole('alert').locator('code')).toContainText(cause);
  });
}

test('the page says so when the worker dies', async ({ page, playground }) => {
  await playground.open();
  const worker = page.workers().find((candidate) => candidate.url().includes('/worker-'));
  await worker.evaluate(() => void setTimeout(() => reportError(new Error('out of memory'))));
  await expect(page.locator('.failure')).toContainText(/The engine has stopped.*out of memory/s);
});

test('the switch turns the page to Russian and keeps the lab', async ({ page, playground }) => {
  await playground.openEmpty();
  await playground.run(`HSET cart note ${'x'.repeat(65)} apple 3\nHGETALL cart`);
  await playground.button('RU').click();

  await expect(page.locator('html')).toHaveAttribute('lang', 'ru');
  await expect(page).toHaveURL(/\?lang=ru/);
  await expect(playground.region('Ключи').getByRole('row')).toContainText('2 поля');
  await expect(playground.region('Последняя команда')).toContainText('N = 2 поля в хеше');
  await expect(page.locator('kv-encoding-changes')).toContainText(
    'значение длиной 65 байт — больше, чем hash-max-listpack-value 64',
  );
  await expect(playground.region('Часы').getByRole('button', { name: '+1 мин' })).toBeVisible();
});

test.describe('in a Russian browser', () => {
  test.use({ locale: 'ru-RU' });

  for (const [query, region] of [
    ['', 'Ключи'],
    ['?lang=en', 'Keys'],
    ['?lang=constructor', 'Ключи'],
  ]) {
    test(`“${query}” shows ${region}`, async ({ playground }) => {
      await playground.open(query);
      await expect(playground.region(region)).toBeVisible();
    });
  }
});

for (const colorScheme of ['light', 'dark']) {
  test(`the ${colorScheme} page has no accessibility violations`, async ({ page, playground }) => {
    await page.emulateMedia({ colorScheme });
    await playground.openEmpty();
    for (const name of [...PANES, 'Clock']) await expect(playground.region(name)).toBeVisible();
    await playground.run(BUSY_LAB);
    await playground.region('Keys').getByRole('row', { name: 'cart' }).click();
    await expect(playground.button('Next page')).toBeVisible();
    await playground.expectAccessible();
  });
}

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });

  test('the panes are tabs, and the clock stays in view', async ({ page, playground }) => {
    await playground.openEmpty();
    await playground.run(BUSY_LAB);
    for (const name of PANES) {
      await page.getByRole('tab', { name, exact: true }).tap();
      await expect(page.locator('main > .pane:visible, .column > .pane:visible')).toHaveCount(1);
      await expect(playground.region(name)).toBeInViewport({ ratio: 1 });
      await expect(playground.button('+1 min')).toBeInViewport({ ratio: 1 });
      await expect(page.locator('.encoding-changes')).toBeInViewport();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      await playground.expectAccessible();
    }
    await page.getByRole('tab', { name: 'Last command' }).press('ArrowLeft');
    await expect(playground.region('Keys').getByRole('row')).toHaveCount(3);
  });
});
