import { expect, sharedTest as test } from './fixtures.js';

const LONG = { timeout: 90_000 };

test.slow();
test.afterEach(({ page }) => page.keyboard.press('Escape'));

test('one click plots the last command up to a million, and leaves the lab alone', async ({
  page,
  playground,
}) => {
  await playground.run('HSET cart apple 3\nHGETALL cart');
  await playground.button('What if it were bigger?').click();
  const dialog = page.getByRole('dialog');
  await playground.button('Cancel').click();
  await expect(dialog.getByRole('status').first()).toHaveText('Cancelled.');
  await playground.button('Start again').click();
  await expect(dialog.locator('.experiment-verdict')).toBeVisible(LONG);
  await expect(dialog.locator('.experiment-card')).toContainText([/HGETALL cart[^]*1,000,000/, 'HSCAN cart']);
  await expect(dialog.locator('kv-plot canvas')).toHaveCount(2);
  await playground.expectAccessible();
  await playground.button('Close').click();
  expect(await playground.run('HLEN cart\nDBSIZE')).toEqual(['(integer) 1', '(integer) 1']);
});

test('the stall shows HGETALL beside HSCAN, and says that it is a simulation', async ({
  page,
  playground,
}) => {
  await playground.button('Experiments').click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.locator('.experiment-card')).toContainText([/HGETALL[^]*p99/, /HSCAN[^]*p99/], LONG);
  await expect(dialog).toContainText(/simulat/i);
  await playground.expectAccessible();
});

test('the structures are compared by running them', async ({ page, playground }) => {
  await playground.button('Experiments').click();
  await playground.button('Choosing a structure').click();
  await playground.button('Count unique visitors').click();
  await expect(page.locator('.way .badge')).toHaveText(['hashtable', 'raw', 'raw'], LONG);
  await playground.expectAccessible();
});
