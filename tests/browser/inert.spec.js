// Text that holds HTML, terminal escapes and bidi controls is drawn as text, in every pane and in the widget.
import { HOSTILE, hostileEchoes, hostileKeys, steeringLines } from '../support/hostile.js';
import { expect, sharedTest } from './fixtures.js';
import { example, test as widgetTest } from './widget-host.js';

/** The texts and tooltips of a part of the page, shadow roots and all. A field that is being edited has its true text. */
const shownIn = (part) =>
  part.evaluate(function read(node) {
    if (node instanceof Text) return node.data;
    if (node.id === 'live') throw new Error('The text has become an element.');
    // Monaco has marks of its own for controls.
    if (node.classList?.contains('monaco-editor')) return '';
    const children = (node.shadowRoot ?? node).childNodes;
    return [node.title ?? '', ...Array.from(children, read)].join('\n');
  });

async function expectInert(part) {
  await expect.poll(() => shownIn(part)).toContain('<img');
  expect.soft([...new Set(steeringLines(await shownIn(part)))]).toEqual([]);
}

sharedTest('the playground', async ({ page, playground }) => {
  const [whole, dialog] = [page.locator('body'), page.getByRole('dialog')];
  const keys = playground.region('Keys');
  await playground.run(hostileKeys());
  await expectInert(whole);

  for (const [name, command] of Object.entries({
    string: 'GET',
    hash: 'HGETALL',
    list: 'LLEN',
    set: 'SMEMBERS',
    zset: 'ZCARD',
    stream: 'XLEN',
    table: 'HGETALL',
    skiplist: 'ZCARD',
    quicklist: 'LPOP',
  })) {
    await playground.run(`${command} ${name}${HOSTILE}`);
    await keys.getByRole('searchbox').fill(`${name}<*`);
    await keys
      .getByRole('row')
      .filter({ hasText: `"${name}<` })
      .click();
    await expect(page.locator('kv-key-value h3')).toContainText(`"${name}<`);
    await expect(playground.region('Last command')).toContainText(`${command} "${name}<`);
    await expectInert(whole);
    await page.keyboard.press('Escape');
  }
  await keys.getByRole('searchbox').clear();

  await playground.run(`HGET hash${HOSTILE} ${HOSTILE}`);
  for (const name of ['Memory', 'What if it were bigger?']) {
    await playground.button(name).click();
    await expectInert(dialog);
    await page.keyboard.press('Escape');
  }

  await playground.button('Clients').click();
  await playground.run(hostileEchoes());
  await expectInert(playground.region('Clients'));
  await expectInert(whole);
  await playground.button('Clients').click();
});

sharedTest('a lesson from a file, and its name', async ({ page, playground }) => {
  const open = (name, buffer) =>
    page.locator('kv-editor input[type=file]').setInputFiles({ name, mimeType: '', buffer });
  const exercise = ['[setup]', 'SET k %', '[solution]', 'ECHO %', '[check] t', '> GET k', '"x"'].join('\n');
  const lesson = `~~~redis\n> ECHO %\n%\n~~~\n~~~exercise\n${exercise}\n~~~`.replaceAll('%', HOSTILE);
  await open(`${HOSTILE}.md`, Buffer.from(lesson));
  await page.locator('kv-exercise').getByRole('textbox').fill(`ECHO ${HOSTILE}`);
  await playground.button('Check').click();
  await expect(page.locator('kv-exercise .why')).toBeVisible();
  await expectInert(page.locator('body'));

  for (const extension of ['redis', 'md', 'kvlab']) {
    await open(`${extension}${HOSTILE}.${extension}`, Buffer.from('PING', 'utf16le'));
    await expect(page.getByText(new RegExp(`${extension}<img.* was not opened: .*UTF-8`))).toBeVisible();
    await expectInert(page.locator('body'));
  }
});

widgetTest('the widget', async ({ article }) => {
  const [script, transcript] = await article.open(
    example(`${hostileKeys()}\n${hostileEchoes()}`, 'panels="keys picture"') +
      example(`> ECHO ${HOSTILE}\n${HOSTILE}`),
  );
  await expectInert(transcript.element);
  await transcript.press('Run');
  await expect(transcript.replies).toContainText([String.raw`\xe2\x80\xae`]);
  await script.press('Run');
  await expect(script.output).toContainText('would wait for ever');
  await expect(script.element.locator('kv-picture')).toBeVisible();
  await expectInert(script.element);
});
