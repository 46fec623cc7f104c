import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { escapeHtml, example, expect, SITE, test, widgetIn } from './widget-host.js';

const background = (widget) =>
  widget.element.locator('[part=frame]').evaluate((frame) => getComputedStyle(frame).backgroundColor);
const [LIGHT, DARK] = ['rgb(255, 255, 255)', 'rgb(23, 27, 34)'];

test('a widget answers as the server that `as` names', async ({ article }) => {
  const script = 'SADD tags a\nOBJECT ENCODING tags';
  const [old, usual] = await article.open(example(script, 'as="redis-7.0"') + example(script));
  await old.expectRun('(integer) 1', '"hashtable"');
  await usual.expectRun('(integer) 1', '"listpack"');
});

test('each widget runs, edits and resets a lab of its own', async ({ article, page }) => {
  const [first, second] = await article.open(example('INCR visits') + example('INCR visits'));
  await first.expectRun('(integer) 1');
  await first.expectRun('(integer) 2');
  await second.expectRun('(integer) 1');

  await first.editor.fill('SADD s 1 2\nSADD s <img/src=x>\nSMEMBERS s\nGET s\nGET "open');
  await expect(first.status).toHaveText('The replies are from before the edit.');
  await page.evaluate(() =>
    addEventListener('keydown', (event) => event.key === '/' && event.preventDefault()),
  );
  await first.editor.pressSequentially('/');
  await expect(first.editor, 'the page’s own shortcuts leave typing alone').toHaveValue(/open\/$/);
  await page.keyboard.press('Control+Enter');
  await expect(first.replies.nth(2)).toContainText('"<img/src=x>"');
  await expect(first.output.locator('img')).toHaveCount(0);
  await expect(first.output.getByTitle('Encoding')).toHaveText(['intset', 'intset → listpack', 'listpack']);
  await expect(first.output.getByTitle('Complexity').last()).toHaveText(/^O\(N\), N.=.3$/);
  await expect(first.output.locator('.error')).toHaveText([
    /WRONGTYPE/,
    'Invalid argument(s)',
    /never closed/,
  ]);

  await first.press('Reset');
  await expect(first.editor).toHaveValue('INCR visits');
  await expect(first.replies).toHaveCount(0);
  await first.expectRun('(integer) 1');
  await second.expectRun('(integer) 2');

  await test.step('a long run can be stopped, and holds up no other widget', async () => {
    await first.editor.fill(':repeat 10000000 EVAL "for i = 1, 1e4 do end" 0\nSET after 1');
    await first.press('Run');
    await expect(first.element).toContainText('of 10,000,000');
    await second.expectRun('(integer) 3');
    await first.press('Stop');
    await expect(first.status).toContainText('Stopped');
    await first.editor.fill('EXISTS after\n300 INCR n');
    await first.press('Run');
    await expect(first.replies.last()).toHaveText('(integer) 300');
    await expect(first.replies.first()).toHaveText('(integer) 0');
    await expect(first.output).toContainText('250 replies not shown');
  });

  await test.step('so can one endless command, at the cost of every lab', async () => {
    await first.editor.fill(
      `EVAL "redis.call('SETRANGE', 'half', 5e7, 1) local k = {} for i = 1, 7000 do k[i] = 'half' end redis.call('BITOP', 'OR', 'd', unpack(k))" 0`,
    );
    await first.press('Run');
    await first.press('Stop');
    await expect(first.status).toContainText('The engine has stopped');
    await second.expectRun('(integer) 1');
  });
});

test('a session runs what a widget builds on, once, and again after it has changed', async ({
  article,
  page,
}) => {
  const scripts = ['SET n 10\n:client other', 'INCR n', 'GET n'];
  const [set, incr, get] = await article.open(
    scripts.map((script) => example(script, 'session="a"')).join('') + example('GET n', 'session="b"'),
  );
  await get.expectRun('"11"');
  await expect(incr.replies).toHaveText(['(integer) 11']);
  await expect(get.status).toHaveText('The examples above ran first.');
  await incr.expectRun('(integer) 12');
  await get.expectRun('"12"');
  await widgetIn(page, 3).expectRun('(nil)');

  await set.editor.fill('SET n 20\n:client other');
  await get.expectRun('"21"');
  await get.press('Reset');
  await expect(set.replies).toHaveCount(0);
  await incr.expectRun('(integer) 21');

  await test.step('its link takes all of it to the playground', async () => {
    const [playground] = await Promise.all([page.context().waitForEvent('page'), get.link.click()]);
    await expect(playground).toHaveURL(/\/kvlab\/index\.html\?lang=en(&lesson=free-play)?#lab=1\./);
    await playground.close();
  });

  await test.step('the next page of a single-page site starts clean', async () => {
    await page
      .locator('main')
      .evaluate((main, html) => (main.innerHTML = html), example('GET n', 'session="a"'));
    await set.expectRun('(nil)');
    await set.element.locator('> pre > code').evaluate((code) => (code.textContent = 'ECHO changed'));
    await set.expectRun('"changed"');
  });
});

test('transcripts, highlighted code, readonly and autorun', async ({ article, page }) => {
  const [transcript, highlighted, fixed] = await article.open(
    example(
      '\n    # Counting\r\n    redis> INCR n\r\n    (integer) 99\r\n\r\n    # Again\r\n    redis> INCR n\n  ',
    ) +
      `<kvlab-example><table><tr><td><pre>1\n2</pre><td><pre><code><span>SET a 1<br></span><span>GET a<br></span></code></pre></table></kvlab-example>` +
      example(`EVAL <<LUA 0\nredis.log(2, 'hi')\nreturn 6 * 7\nLUA`, 'readonly autorun') +
      `<kvlab-example>${escapeHtml('ECHO "a < b"')}</kvlab-example>`,
  );
  await expect(fixed.replies).toHaveText(['(integer) 42']);
  await expect(fixed.output).toContainText('line 1: log (notice): hi');
  await expect(fixed.element.getByRole('button')).toHaveText(['Run', 'Reset']);
  await expect(fixed.editor).toHaveCount(0);
  await expect(highlighted.editor).toHaveValue('SET a 1\nGET a');
  await widgetIn(page, 3).expectRun('"a < b"');

  await expect(transcript.element.locator('[part=source] samp')).toHaveText(['(integer) 99']);
  await transcript.expectRun('(integer) 1', '(integer) 2');
  await expect(transcript.element.locator('[part=source]')).toHaveCount(0);
  await transcript.press('Edit');
  await expect(transcript.editor).toBeFocused();
  await expect(transcript.editor).toHaveValue('# Counting\nINCR n\n# Again\nINCR n');
});

test('the engine’s reading of a text decides what runs, and where its replies stand', async ({ article }) => {
  // Before the engine has loaded, all that follows raw RESP is taken for its values, and `:x <<A` for a heredoc.
  const [resp, transcript] = await article.open(
    example('*1\n$4\nPING\n*2\n$4\nECHO\n$2\nhi\nINCR n') + example('> PING\n:x <<A\nA\n> INCR n\nA'),
  );
  await resp.expectRun('PONG', '"hi"', '(integer) 1');
  await transcript.press('Run');
  await expect(transcript.replies.first()).toHaveText('PONG');
  await transcript.press('Edit');
  await expect(transcript.editor).toHaveValue('PING\n:x <<A\nINCR n');
});

test('thirty widgets fetch one engine for one worker, when the first comes near', async ({
  article,
  page,
}) => {
  await article.open(`<div style="height: 4000px"></div>${example('INCR n', 'panels="keys"').repeat(30)}`);
  await expect(page.getByRole('button', { name: 'Run' })).toHaveCount(30);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  expect(article.requests.filter((path) => !/\/(kvlab-widget|chunk-\w+)\.js$/.test(path))).toEqual([]);
  expect(page.workers()).toHaveLength(0);

  await widgetIn(page, 29).expectRun('(integer) 1');
  await page
    .getByRole('button', { name: 'Run' })
    .evaluateAll((buttons) => buttons.forEach((each) => each.click()));
  await expect(page.locator('samp')).toHaveText([...Array(29).fill('(integer) 1'), '(integer) 2']);
  expect(article.requests).toEqual([...new Set(article.requests)]);
  expect(page.workers()).toHaveLength(1);
});

test('it follows the page’s theme and language, and neither’s styles reach the other', async ({
  article,
  page,
}) => {
  const head = `<style>
    .night { background: #111; color: oklch(0.9 0 0) }
    @media (prefers-color-scheme: dark) { body { color: white } }
    main { letter-spacing: 9px; text-transform: uppercase; --accent: red } button { background: red !important }
  </style>`;
  const [plain, light, russian] = await article.open(
    `${example('PING')}${example('PING', 'theme="light"')}${example('GET "a', 'theme="dark" lang="ru-RU"')}
    <p class="badge muted error">Prose</p>`,
    { head },
  );
  const backgrounds = () => Promise.all([plain, light, russian].map(background));
  await expect.poll(backgrounds).toEqual([LIGHT, LIGHT, DARK]);
  await page.evaluate(() => document.body.classList.add('night'));
  await expect.poll(backgrounds).toEqual([DARK, LIGHT, DARK]);
  await page.evaluate(() => document.body.classList.remove('night'));
  await expect.poll(backgrounds).toEqual([LIGHT, LIGHT, DARK]);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect.poll(backgrounds).toEqual([DARK, LIGHT, DARK]);

  await expect(plain.button('Run')).toHaveCSS('background-color', 'rgb(125, 177, 255)');
  await expect(plain.link).toHaveCSS('letter-spacing', 'normal');
  await expect(page.getByText('Prose')).toHaveCSS('display', 'block');
  expect(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length)).toBe(1);

  await russian.press('Выполнить');
  await expect(russian.output).toContainText('кавычка " не закрыта');
  await plain.expectRun('PONG');
  await page.evaluate(() => (document.documentElement.lang = 'ru'));
  await expect(plain.button('Выполнить')).toBeVisible();
});

test.describe('on a phone', () => {
  test.use({
    viewport: { width: 360, height: 700 },
    hasTouch: true,
    isMobile: true,
    reducedMotion: 'reduce',
  });

  test('the panels work by touch, fit, and pass axe in both languages and themes', async ({
    article,
    page,
  }) => {
    const script = `SET otp 4711 EX 90\nHSET ${'long'.repeat(30)} apple 3\nZADD top 1 ann`;
    const [english, russian] = await article.open(
      example(script, 'panels="keys, Clock picture"') +
        example('> SADD s 1\n(integer) 1', 'panels="picture keys clock" lang="ru" theme="dark" autorun'),
    );
    await english.button('Run').tap();
    await expect(english.element.locator('[part=picture] .badge')).toHaveText('listpack');
    await english.button('otp').tap();
    await expect(english.element.locator('[part=picture] .badge')).toHaveText('int');
    await english.button('+1 min').tap();
    await expect(english.element.getByRole('timer')).toHaveText('00:01:00');
    const otp = english.element.getByRole('row', { name: /otp/ });
    await expect(otp).toContainText('30 s');

    await russian.element.scrollIntoViewIfNeeded();
    await expect(russian.element.locator('kv-picture summary')).toHaveText('Текстом');
    const table = await russian.element.locator('[part=keys] table').boundingBox();
    const frame = await russian.element.boundingBox();
    expect(table.x + table.width).toBeLessThan(frame.x + frame.width);
    await expect(english.element.locator('kv-picture summary')).toHaveText('As text');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    await article.expectAccessible();

    await english.button('Next event').tap();
    await expect(english.element.getByRole('timer')).toContainText('00:01:30');
    await english.button('+1 s').tap();
    await expect(otp).toHaveCount(0);
  });
});

test('it works under a strict policy, from the page’s origin or another', async ({ article, page }) => {
  const violations = [];
  await page.exposeFunction('violated', (directive) => violations.push(directive));
  await page.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) => window.violated(event.effectiveDirective)),
  );
  const other = article.otherOrigin;
  const policyFor = (source) =>
    `default-src 'none'; img-src 'self'; script-src ${source} 'wasm-unsafe-eval'; connect-src ${source}`;
  for (const { from, policy, workers, refused } of [
    { from: '', policy: policyFor("'self'"), workers: 1, refused: [] },
    { from: other, policy: `${policyFor(other)}; worker-src blob:`, workers: 1, refused: [] },
    { from: other, policy: policyFor(other), workers: 0, refused: ['worker-src'] },
  ]) {
    const [widget] = await article.open(example('SET a hello', 'panels="picture"'), { from, policy });
    await widget.expectRun('OK');
    await expect(widget.element.locator('.pic-camera')).not.toHaveCSS('transform', 'none');
    await expect(widget.button('Run')).toHaveCSS('font-weight', '600');
    expect(page.workers()).toHaveLength(workers);
    expect(violations.splice(0)).toEqual(refused);
  }
});

test('what is missing or dies is told, and Run tries again', async ({ article, page }) => {
  article.missing = /\.wasm$|kvlab\.html$/;
  const [widget] = await article.open(example('INCR n', 'panels="picture"'));
  await widget.press('Run');
  await expect(widget.status).toHaveText(/could not be loaded.*HTTP 404/s);
  await widget.link.click();
  await expect(widget.link).toHaveCount(0);

  article.missing = /picture/;
  await widget.expectRun('(integer) 1');
  await expect(widget.element).toContainText('The picture could not be loaded.');
  await page
    .workers()
    .at(-1)
    .evaluate(() => reportError(new Error('out of memory')));
  await expect(widget.status).toContainText('The engine has stopped');
  await widget.expectRun('(integer) 1');

  for (const [content, links] of [
    ['none', []],
    ['javascript:alert(1)', []],
    ['/lab/', [`${article.origin}/lab/?lang=en`]],
  ]) {
    await article.open(example('PING', 'autorun'), {
      head: `<meta name="kvlab-playground" content="${content}">`,
    });
    await expect(widget.replies).toHaveText(['PONG']);
    await expect(widget.link).toHaveCount(links.length);
    expect(await widget.link.evaluateAll((all) => all.map(({ href }) => href.split('#')[0]))).toEqual(links);
  }
});

test('an iframe takes its script from the address, and tells its height', async ({ article, page }) => {
  const fragment = `${encodeURIComponent('INCR n\n')}ECHO%20a+b&100%`;
  await article.open(
    `<script>onmessage = ({ data }) => (document.querySelector('iframe').height = data.kvlabHeight)</script>
    <iframe title="An example" height="10" src="${article.otherOrigin}/kvlab/widget/embed.html?lang=ru#${fragment}"></iframe>`,
  );
  const widget = widgetIn(page.frameLocator('iframe'));
  await widget.press('Выполнить');
  await expect(widget.replies).toHaveText(['(integer) 1', '"a+b&100%"']);
  const { height } = await widget.element.boundingBox();
  await expect(page.locator('iframe')).toHaveAttribute('height', String(Math.round(height)));
});

test('the standalone script works in a page that is opened from disk', async ({ page }, { outputDir }) => {
  const file = join(outputDir, 'моя статья.html');
  mkdirSync(outputDir, { recursive: true });
  const script = pathToFileURL(join(SITE, 'kvlab-widget.standalone.js'));
  writeFileSync(
    file,
    `<!doctype html><script src="${script}"></script>${example('INCR n', 'lang="ru" panels="picture"')}`,
  );
  await page.goto(pathToFileURL(file).href);
  const widget = widgetIn(page);
  await widget.press('Выполнить');
  await expect(widget.replies).toHaveText(['(integer) 1']);
  await expect(widget.element.locator('kv-picture figure')).toBeVisible();
  expect(page.workers()).toHaveLength(1);
});

test('an exercise is judged by what the answer does, and a lesson of the course runs whole', async ({
  article,
  page,
}) => {
  const exercise = `[setup]\nSET visits 41\n[start]\nSET visits 1\n[hint]\nUse \`INCR\`.\n[solution]\nINCR visits
[check] A visit adds one\n> :answer\n(integer) 42`;
  const [task, broken, lesson] = await article.open(
    example(exercise) +
      example('[start]\nPING') +
      '<kvlab-example lesson="strings" lang="ru"></kvlab-example><kvlab-example lesson="nonesuch"></kvlab-example>',
    {
      from: article.otherOrigin,
      policy: `default-src 'none'; script-src * 'wasm-unsafe-eval'; connect-src *; worker-src blob:`,
    },
  );
  const check = task.element.locator('kv-exercise .primary');
  await check.click();
  await expect(task.element.locator('.why')).toContainText('Expected: 42');
  await test.step('a check that would take hours can be stopped', async () => {
    await task.editor.fill(':repeat 100000 EVAL "for i = 1, 1e7 do end" 0');
    await check.click();
    await Promise.all([page.workers()[0].waitForEvent('close'), task.press('Stop')]);
  });
  await task.editor.fill('INCRBY visits 1');
  await check.click();
  await expect(task.status).toHaveClass(/\bmet\b/);
  await task.element.locator('kv-exercise .primary + button').click();
  await expect(task.replies).toHaveText(['OK', '(integer) 42']);
  await expect(broken.element).toContainText('the exercise needs a [check]');

  await lesson.element.scrollIntoViewIfNeeded();
  await expect(lesson.element.getByRole('heading').first()).toHaveText(/[а-я]/);
  const recorded = await lesson.element.locator('[part=source] samp').allTextContents();
  expect(recorded.length).toBeGreaterThan(2);
  await lesson.button('Выполнить').last().click();
  await expect(lesson.replies).toHaveText(recorded);
  await widgetIn(page, 3).element.scrollIntoViewIfNeeded();
  await expect(widgetIn(page, 3).element).toContainText('There is no lesson "nonesuch"');
  await article.expectAccessible();
});

test('a directive reports in the widget’s language', async ({ article }) => {
  const [widget] = await article.open(example(':repeat 2 INCR n', 'lang="ru"'));
  await widget.press('Выполнить');
  await expect(widget.replies).toHaveText(['(выполнено 2 раза) последний ответ: (integer) 2']);
});
