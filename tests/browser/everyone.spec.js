import AxeBuilder from '@axe-core/playwright';
import { expect, sharedTest, test } from './fixtures.js';

/** Puts something in every view of the dock. */
const STORY = `:cluster
:replica lag 1s
:client worker
BLPOP jobs 0
:client alice
SET lock alice NX EX 30
GET nothing
:failover
:advance 5s
:disconnect worker
INCR lock stock`;

sharedTest(
  'Tab goes through every region with a visible focus, and is never trapped',
  async ({ page, playground }) => {
    await playground.run('SET a 1');
    await playground.button('Share').focus();
    const visited = [];
    while (!visited.includes('History') && visited.length < 60) {
      if (visited.at(-1) === 'Terminal') await page.keyboard.press('Escape');
      await page.keyboard.press('Tab');
      const { region, marked } = await page.evaluate(() => {
        const focused = document.activeElement;
        const { outlineStyle, backgroundColor } = getComputedStyle(focused);
        // Text fields show their caret, and dividers their colour.
        const otherwise =
          focused.matches('textarea') || (focused.role === 'separator' && !/, 0\)/.test(backgroundColor));
        return {
          region: focused.closest('section')?.ariaLabel,
          marked: outlineStyle !== 'none' || otherwise,
        };
      });
      expect([region, marked]).toEqual([region, true]);
      visited.push(region);
    }
    expect([...new Set(visited.filter(Boolean))]).toEqual([
      'Lessons',
      'Editor',
      'Terminal',
      'Keys',
      'Last command',
      'Clock',
      'History',
    ]);
    await page.keyboard.press('Enter');
    await expect(playground.region('Keys').getByRole('row')).toHaveCount(0);

    await playground.button('Share').press('Enter');
    await expect(page.getByRole('textbox', { name: 'Link' })).toBeFocused();
    await page.keyboard.press('Escape');
    await expect(playground.button('Share')).toBeFocused();
  },
);

test('in Russian and with reduced motion, the editor’s own words are Russian and nothing moves', async ({
  page,
  playground,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await playground.open('?lang=ru&lesson=ttl');
  await page.locator('.view-lines').click();
  await expect(page.locator('.cursors-layer')).toHaveClass(/cursor-solid/);
  await page.evaluate(() => {
    window.moved = [];
    for (const type of ['animationstart', 'transitionstart'])
      addEventListener(type, ({ target }) => window.moved.push(target.outerHTML.slice(0, 80)));
  });
  await playground.button('Запустить').click();
  await expect(page.locator('kv-timeline .request').first()).toBeVisible();
  await page.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+F');
  await expect(page.getByRole('textbox', { name: 'Найти' })).toBeFocused();
  expect(await page.evaluate(() => window.moved)).toEqual([]);
});

test.describe('on a phone, in Russian and in the dark', () => {
  test.use({ viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, colorScheme: 'dark' });

  test('the history and its panels work by touch, fit, and have no violations', async ({
    page,
    playground,
  }) => {
    await playground.openEmpty('?lang=ru&lesson=free-play');
    await playground.run(STORY);
    const dock = page.locator('kv-dock');
    await page.getByRole('tab', { name: 'Последняя команда' }).tap();
    await playground.more();
    const tabsBefore = await page.getByRole('tablist', { name: 'Панели' }).boundingBox();
    for (const [name, shown] of [
      ['Клиенты', 'потерял lock'],
      ['Графики', 'Доля попаданий'],
      ['Кластер', 'слоты 0–16383'],
    ]) {
      await playground.button(name).tap();
      await expect(playground.region(name)).toContainText(shown);
      for (const region of [name, 'История'])
        await expect(playground.region(region)).toBeInViewport({ ratio: 1 });
      expect(await page.getByRole('tablist', { name: 'Панели' }).boundingBox()).toEqual(tabsBefore);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
      const { violations } = await new AxeBuilder({ page })
        .options({ rules: { 'target-size': { enabled: true } } })
        .analyze();
      expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
    }

    await page.getByRole('tab', { name: 'Ключи' }).tap();
    const slider = dock.getByRole('slider');
    const { width, height } = await slider.boundingBox();
    await slider.tap({ position: { x: 11 + ((width - 22) * 6) / 11, y: height / 2 } });
    await expect(playground.region('Ключи').getByRole('row')).toContainText('lock');
    await expect(playground.region('Ключи')).toContainText('отстаёт на 1 запись');

    const untranslated = await page.locator('kv-app').evaluate((app) =>
      [...app.querySelectorAll('[aria-label], [placeholder], button, h2')]
        .flatMap((element) => [element.ariaLabel ?? element.textContent, element.placeholder ?? ''])
        .map((name) => name.trim())
        .filter((name) => /[a-z]{3}/i.test(name) && !/\p{Script=Cyrillic}/u.test(name)),
    );
    expect(untranslated.filter((name) => !['main', 'alice', 'worker'].includes(name))).toEqual([]);
  });
});
