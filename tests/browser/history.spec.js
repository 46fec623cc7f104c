import { EditorPane } from './editor-pane.js';
import { expect, sharedTest as test } from './fixtures.js';

test('a drag shows every pane as it was, and the script goes on from there', async ({ page, playground }) => {
  const editor = new EditorPane(playground);
  await editor.clear();
  await editor.paste('SET otp 4711 EX 90\n:advance 1m\nRPUSH jobs a b\nDEL otp');
  await editor.run();
  const [history, keys, terminal] = ['History', 'Keys', 'Terminal'].map((name) => playground.region(name));
  const slider = history.getByRole('slider');
  await expect(slider).toHaveAttribute('aria-valuetext', 'DEL otp; 4 of 4 · 00:01:00');

  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.move(x + width - 8, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 8 + ((width - 16) * 1.5) / 4, y + height / 2, { steps: 5 });
  await page.mouse.up();
  await expect(playground.region('Clock').getByRole('timer')).toHaveText(/^00:00:(29|30)/);
  await expect(keys.getByRole('row')).toHaveText([/otp/]);
  await expect(playground.region('Last command')).toContainText('SET otp 4711 EX 90');
  await expect(terminal).toContainText('SET otp');
  await expect(terminal).not.toContainText('RPUSH');

  await keys.getByRole('row').click();
  await slider.press('ArrowLeft');
  await expect(history).toContainText('1 of 4 · going on replaces 3 later moments');
  await expect(page.locator('kv-key-value')).toContainText('4711');
  await editor.expectLines([/SET otp.*OK/, ':advance 1m', 'RPUSH jobs a b', 'DEL otp'].map(asLine));

  await playground.button('Step').click();
  await expect(slider).toHaveAttribute('aria-valuetext', ':advance 1m; 2 of 2 · 00:01:00');
  await playground.button('Earlier').click();
  await expect(history).toContainText('1 of 2');
  await editor.lines.click();
  await page.keyboard.type(' ');
  await playground.button('Latest').click();
  await expect(history).toContainText('2 of 2');
});

const asLine = (line) => (line instanceof RegExp ? expect.stringMatching(line) : line);

test('going back stops the clock and a long run, and a blocked client is blocked again', async ({
  playground,
}) => {
  await playground.start('BLPOP jobs 0', { client: 'worker', interactive: true, origin: 'terminal' });
  await playground.run('RPUSH jobs "<b>mail"');
  const endless = playground.run(':repeat 10000000 INCR n');
  await playground.button('Play').click();
  const slider = playground.region('History').getByRole('slider');
  await slider.press('Home');
  await endless;
  await slider.press('ArrowRight');
  await expect(playground.region('Terminal').getByRole('tab', { name: 'worker blocked' })).toBeVisible();
  await expect(playground.button('Play')).toBeVisible();

  await playground.button('Clients').click();
  const lanes = playground.region('Clients');
  await expect(lanes.getByRole('rowheader')).toHaveText(['worker waits on jobs']);
  await slider.press('ArrowRight');
  await expect(lanes.getByRole('row', { name: 'worker' })).toContainText('1) "jobs" 2) "<b>mail"');
  await playground.button('Clients').click();
});
