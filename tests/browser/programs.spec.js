// Programs in the editor, in lessons and in widgets.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { RACES } from '../programs/races.js';
import { example, expect, SITE, test } from './widget-host.js';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const { faulty, mended } = RACES['check-then-act on stock'];
const SOLD_TWICE = /Line \d+: check failed: the last item was sold twice/;
const INTERPRETER = /programs-|emscripten-module|typescript-worker/;

const load = (page, text) =>
  page.locator('kv-editor').evaluate((editor, script) => editor.load(script), text);
const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();

test('the editor runs a program in the lab, finds its race, and gives the story that the command line gives', async ({
  playground,
  page,
  context,
}) => {
  const requests = [];
  context.on('request', (request) => requests.push(request.url()));
  await playground.openEmpty();
  await playground.run('SET greeting "<b>hi"');
  await page.locator('.view-lines').waitFor();
  expect(requests.filter((url) => INTERPRETER.test(url))).toEqual([]);

  const [editor, view] = [page.locator('kv-editor'), playground.region('Program')];
  await load(
    page,
    "export default async ({ connect }) => console.log(await connect('ann').getdel('greeting'), await connect('bob').incr('n'));",
  );
  await press(editor, 'Run');
  await expect(view.locator('.output')).toHaveText('<b>hi 1');
  await expect(view.locator('kv-lanes')).toContainText(/GETDEL greeting.*line 1/s);
  expect(await playground.run('MGET greeting n')).toEqual(['1) (nil)\n2) "1"']);

  await load(page, faulty);
  await press(editor, 'Find a race');
  await expect(view.getByRole('status')).toContainText(SOLD_TWICE);
  await expect(view.locator('kv-lanes')).toContainText(/DECR stock.*-1/s);
  await playground.expectAccessible('#inspector');
  const printed = (() => {
    try {
      return execFileSync(process.execPath, [CLI, 'explore', '-'], { input: faulty });
    } catch ({ stdout }) {
      return stdout;
    }
  })();
  await expect(view.getByRole('status')).toContainText(/--seed (\d+)/.exec(printed)[1]);

  const link = await view.getByRole('link').getAttribute('href');
  await load(page, mended);
  await press(editor, 'Find a race');
  await expect(view.getByRole('status')).toContainText('No failure in 1,000 schedules. That is no proof');
  await page.reload();
  await playground.ready();
  await expect.poll(() => editor.evaluate(({ script }) => script)).toBe(mended);
  await page.goto(link);
  await expect.poll(() => editor.evaluate(({ script }) => script)).toContain('DECR stock  # line 5');
});

test('Monaco completes commands and finds a wrong name', async ({ playground, page }) => {
  await playground.openEmpty();
  await page.locator('.view-lines').waitFor();
  await load(
    page,
    'export default async function ({ connect, db }) {\n  db.fetch();\n  const redis = connect();\n}',
  );
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await page.locator('.view-line', { hasText: 'const' }).click();
  await page.keyboard.press('End');
  await page.keyboard.type(' redis.hgeta');
  await expect(page.locator('.suggest-widget')).toContainText('hgetall');
});

test('an endless program is named or stopped, and the lab is whole', async ({ playground, page }) => {
  await playground.openEmpty();
  await playground.run('SET kept 1');
  const editor = page.locator('kv-editor');
  await load(page, 'export default () => {\n  for (;;);\n};');
  await press(editor, 'Run');
  await expect(playground.region('Program')).toContainText('Line 2: a loop runs on and on');
  await load(
    page,
    'export default async ({ connect }) => {\n  for (const redis = connect(); ; ) await redis.incr("n");\n};',
  );
  await press(editor, 'Run');
  await press(editor, 'Stop');
  expect(await playground.run('MGET kept n')).toEqual(['1) "1"\n2) (nil)']);
});

test('the finale: with the plug pulled the database has a queue, and the lab has the last data', async ({
  playground,
  page,
}) => {
  await playground.open('?lesson=order-service');
  const program = page.locator('kv-program');
  await press(program, 'Run');
  await press(program, 'Pull the plug on Redis');
  await expect(program).toContainText(/longest queue: \d{3}/);
  await expect(program.locator('kv-plot canvas')).toHaveCount(3);
  await expect(playground.region('Keys')).toContainText('201 keys');
});

test('an exercise shows the story of its race, and keeps the answer that mends it', async ({
  playground,
  page,
}) => {
  await playground.open('?lesson=delayed-queue');
  const exercise = page.locator('kv-exercise').first();
  await press(exercise, 'Check');
  await expect(exercise.locator('.story-list')).toContainText(/bob.*ZREM later receipt.*line 5/s);
  const solution = await exercise.evaluate((element) => element.exercise.solution);
  await exercise.getByRole('textbox').fill(solution);
  await press(exercise, 'Check');
  await expect(exercise.locator('.verdict')).toHaveClass(/\bmet\b/);
  await page.reload();
  await expect(exercise.getByRole('textbox')).toHaveValue(solution);
  await expect(page.locator('kv-exercise').last().getByRole('textbox')).toHaveValue(/^EVAL/);
});

for (const [where, policyFor] of [
  ['its own origin', () => "script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'"],
  [
    'another origin',
    (from) => `script-src ${from} 'wasm-unsafe-eval'; connect-src ${from}; worker-src blob:`,
  ],
  [
    'a page that allows no worker',
    () => "script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; worker-src 'none'",
  ],
]) {
  test(`a widget on ${where} fetches the interpreter only for a run`, async ({ article }) => {
    const from = where === 'another origin' ? article.otherOrigin : '';
    const [widget] = await article.open(example(faulty), { from, policy: policyFor(from) });
    await widget.button('Run').waitFor();
    expect(article.requests.filter((url) => INTERPRETER.test(url))).toEqual([]);
    await widget.press('Find a race');
    await expect(widget.status.first()).toContainText(SOLD_TWICE);
    await widget.element.getByText('Replay it').click();
    await expect(widget.replies.last()).toHaveText('(integer) -1');
    await article.expectAccessible();
  });
}

test('a built article and kvlab.html run programs from disk', async ({ playground, page }, { outputDir }) => {
  mkdirSync(outputDir, { recursive: true });
  writeFileSync(
    join(outputDir, 'post.md'),
    `# Sale\n\n\`\`\`js kvlab\n${faulty}\n\`\`\`\n\n\`\`\`js\n${mended}\n\`\`\`\n`,
  );
  execFileSync(process.execPath, [CLI, 'build', 'post.md', '--out', 'site'], { cwd: outputDir });
  await page.goto(pathToFileURL(join(outputDir, 'site/index.html')).href);
  await expect(page.locator('kvlab-example')).toHaveCount(1);
  await press(page, 'Find a race');
  await expect(page.getByRole('status')).toContainText(SOLD_TWICE);

  playground.address = pathToFileURL(join(SITE, 'kvlab.html')).href;
  await playground.open('?lesson=free-play');
  await load(page, faulty);
  await press(page, 'Find a race');
  await expect(playground.region('Program')).toContainText(SOLD_TWICE);
});
