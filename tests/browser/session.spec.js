import { expect, sharedTest as test } from './fixtures.js';

const numberIn = (reply) => Number(/\d+/.exec(reply)[0]);

for (const script of [':repeat 10000000 SORT numbers', '10000000 INCR n']) {
  test(`the page answers during “${script}”, and can cancel it`, async ({ page, playground }) => {
    await playground.run(':repeat 1000 RPUSH numbers $i');
    const endless = playground.run(`${script}\nSET reached 1`);
    const progress = page.getByRole('progressbar', { name: 'Progress of the script' });
    await expect(progress).toBeVisible();

    expect(await playground.run('SET meanwhile 1', { client: 'other' })).toEqual(['OK']);
    await expect(playground.region('Keys')).toContainText('meanwhile');
    const problems = await page
      .locator('kv-app')
      .evaluate(({ session }) => session.query('lint', { script: 'GET "open' }));
    expect(problems.map(({ id }) => id)).toEqual(['unclosed-quote']);

    await page.locator('kv-long-run').getByRole('button', { name: 'Cancel' }).click();
    await endless;
    await expect(progress).toHaveCount(0);
    expect(await playground.run('EXISTS reached')).toEqual(['(integer) 0']);
  });
}

test.describe('inside one command', () => {
  /** Lua's budget cannot stop a call that has begun, and this one reads 350 GB. */
  const ENDLESS = `EVAL "redis.call('SETRANGE', 'half', 5e7, 1) local k = {} for i = 1, 7000 do k[i] = 'half' end redis.call('BITOP', 'OR', 'd', unpack(k))" 0`;
  const bar = (page) => page.locator('kv-long-run');
  const banner = (page) => page.locator('kv-banners');

  test('Ctrl+C undoes it, and keeps all that came before', async ({ page, playground }) => {
    await playground.run(':repeat 1000 RPUSH numbers $i');
    await playground.start('BLPOP jobs 0', { client: 'worker', interactive: true });
    const terminal = playground.region('Terminal');
    await terminal.getByRole('textbox').pressSequentially(`${ENDLESS}\n`);
    await expect(bar(page)).toContainText(/running for \d+ s/);
    await expect(terminal).toContainText('Running. Ctrl+C cancels.');

    await page.keyboard.type('DEL numbers\n');
    await page.keyboard.press('Control+C');
    await expect(banner(page)).toContainText('The command was cancelled, and has changed nothing.');
    expect(await playground.run('EXISTS half\nLLEN numbers\nRPUSH jobs a\nLLEN jobs')).toEqual(
      [0, 1000, 1, 0].map((count) => `(integer) ${count}`),
    );
    await expect(bar(page)).toBeEmpty();
    await playground.button('Reset').click();
    await expect(page.getByText('The command was cancelled')).toHaveCount(0);
  });

  // So short a repeat ends before the page has heard of it, as a long one does on a busy machine.
  test('Cancel keeps the whole :repeat before it, and ends the script', async ({ page, playground }) => {
    await page
      .locator('kv-editor')
      .evaluate((editor, script) => editor.load(script), `:repeat 200 INCR n\n${ENDLESS}\nSET after 1`);
    await playground.button('Run').click();
    await expect(playground.region('Terminal')).toContainText('(ran 200 times)');
    await expect(bar(page)).toContainText('running for');
    await bar(page).getByRole('button', { name: 'Cancel' }).click();
    await banner(page).getByRole('button', { name: 'Dismiss' }).click();
    expect(await playground.run('GET n\nEXISTS half after')).toEqual(['"200"', '(integer) 0']);
    await expect(playground.button('Stop')).toHaveCount(0);
    await page.locator('kv-editor').evaluate((editor) => editor.restore(''));
  });

  test('a move in the history does not wait for it', async ({ page, playground }) => {
    await playground.run('SET first 1\nSET second 2');
    const endless = playground.run(ENDLESS);
    await expect(bar(page)).toContainText('running for');
    await page.locator('kv-app').evaluate(({ session }) => session.seek({ moment: 1, offsetMs: 0 }));
    await endless;
    await expect(bar(page)).toBeEmpty();
    await banner(page).getByRole('button', { name: 'Dismiss' }).click();
    expect(await playground.run('KEYS *')).toEqual(['1) "first"']);
  });

  test('nor does another lesson, whose stored work comes back', async ({ page, playground }) => {
    await playground.chooseLesson('strings');
    await playground.run('SET stored 1');
    await playground.chooseLesson('free-play');
    const endless = playground.run(ENDLESS);
    await expect(bar(page)).toContainText('running for');
    await page.locator('kv-lessons select').selectOption('strings');
    await endless;
    await playground.ready();
    expect(await playground.run('KEYS *')).toEqual(['1) "stored"']);
  });

  test('Reset stops a replay that is inside it', async ({ page, playground }) => {
    await page.locator('kv-app').evaluate(({ session }, script) => {
      const moment = [
        ['start', { script, origin: 'lesson' }],
        ['resume', 1, 1],
      ];
      void session.restore({ seed: 1, moments: [moment], position: { moment: 1, offsetMs: 0 } });
      return new Promise((resolve) => setTimeout(resolve, 500));
    }, ENDLESS);
    await playground.button('Reset').click();
    expect(await playground.run('DBSIZE')).toEqual(['(integer) 0']);
  });

  test('Reset does not wait for it', async ({ page, playground }) => {
    await playground.run('SET before 1');
    const endless = playground.run(ENDLESS);
    await expect(bar(page)).toContainText('running for');
    await playground.button('Reset').click();
    await endless;
    expect(await playground.run('DBSIZE')).toEqual(['(integer) 0']);
    await expect(playground.region('Terminal')).not.toContainText('SET before');
  });
});

test('every reply of a long count arrives, in order', async ({ playground }) => {
  const replies = await playground.run('3000 INCR n');
  expect(replies.map(numberIn)).toEqual(Array.from({ length: 3000 }, (_, index) => index + 1));
});

test('a long reply is cut', async ({ playground }) => {
  const [, reply] = await playground.run(':repeat 5000 RPUSH numbers $i\nLRANGE numbers 0 -1');
  expect(reply.split('\n')).toHaveLength(1000);
});

test('a blocked client is answered when another pushes', async ({ playground }) => {
  const reply = playground.run('BLPOP jobs 60', { client: 'worker', interactive: true });
  await expect(playground.region('Clock')).toContainText('client worker times out');
  await playground.run('RPUSH jobs mail');
  expect(await reply).toEqual(['1) "jobs"\n2) "mail"']);
});

test('stepping runs one statement at a time, a whole :repeat being one', async ({ page }) => {
  const seen = await page.locator('kv-app').evaluate(async ({ session }) => {
    const script = 'INCR n\n# a comment\n:repeat 50000 INCR n\nINCR n\nINCR n';
    const run = session.run({ script, stepping: true, origin: 'lesson' });
    const after = async (report) => [
      (await report).nextLine,
      (await session.query('inspect', { key: 'n' })).items[0].value,
    ];
    const steps = [await after(run.step()), await after(run.step())];
    run.proceed();
    return [...steps, await after(run.finished)];
  });
  expect(seen).toEqual([
    [3, '1'],
    [4, '50001'],
    [null, '50003'],
  ]);
});

test('Reset ends every run, and clears the keys and the clock', async ({ playground }) => {
  await playground.run(':repeat 1000 RPUSH numbers $i\n:advance 1h');
  const runs = [
    playground.run('BLPOP jobs 0', { client: 'worker', interactive: true }),
    playground.run(':repeat 10000000 SORT numbers'),
  ];
  await expect(playground.page.locator('kv-long-run')).toContainText('of 10,000,000');
  await playground.button('Reset').click();
  await Promise.all(runs);
  await expect(playground.region('Keys').getByRole('row')).toHaveCount(0);
  await expect(playground.region('Clock').getByRole('timer')).toHaveText('00:00:00');
});
