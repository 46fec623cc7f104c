// What a new user does, in each browser's engine, by what the page shows.
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { By, Key } from 'selenium-webdriver';
import { createLab } from '../../dist/index.js';
import { BROWSERS, withBrowser } from './webdriver.js';
import { example, expect, serve, SITE, test as base } from './widget-host.js';

const LESSONS = readdirSync(new URL('../../examples/', import.meta.url)).flatMap(
  (file) => /^\d+-(.+)\.en\.md$/.exec(file)?.[1] ?? [],
);

/** Each leaves the engine by another kind of throw. WebKit loses those only until it has compiled the code. */
const FAILURES = [
  'SET a x',
  'INCR a',
  'LPUSH a 1',
  'SET a 1 NOPE',
  'GET',
  'NOPE',
  'EXPIRE a soon',
  'ZADD z nan m',
  'XADD s 0-0 f v',
  'CONFIG SET maxmemory lots',
  'RESTORE b 0 junk',
  'MULTI',
  'INCR a',
  'HGET a f',
  'EXEC',
  'MULTI',
  'GET',
  'EXEC',
  'EVAL "return (" 0',
  'EVAL "error(\'mine\')" 0',
  'EVAL "return missing" 0',
  `EVAL "return redis.call('INCR', 'a')" 0`,
  `EVAL "return redis.pcall('LPUSH', 'a', 1)" 0`,
  `EVAL "return {pcall(redis.call, 'INCR', 'a')}" 0`,
  `EVAL "return select(2, pcall(cjson.decode, '{'))" 0`,
  'EVAL "return select(2, coroutine.resume(coroutine.create(function() error(7) end)))" 0',
  'FUNCTION LOAD junk',
  'GET a',
].join('\n');

/** Node's replies, which the other suites hold against Redis's. */
async function repliesTo(script) {
  const lab = await createLab();
  const replies = lab.run(script).map(({ text }) => text);
  await lab.close();
  return replies;
}

class Visitor {
  constructor(driver) {
    this.driver = driver;
  }

  region(name) {
    return this.driver.findElement(By.css(`section[aria-label="${name}"]`));
  }

  expectText(region) {
    return expect.poll(() => this.region(region).getText());
  }

  /** In place of the tab that was open. */
  async openTab(address) {
    const { driver } = this;
    const earlier = await driver.getWindowHandle();
    await driver.switchTo().newWindow('tab');
    const tab = await driver.getWindowHandle();
    await driver.switchTo().window(earlier);
    await driver.close();
    await driver.switchTo().window(tab);
    await driver.get(address);
  }

  /** Opens a lesson of the playground at this address, and waits for its title and its stored work. */
  async open(address, lesson, title) {
    await this.openTab(`${address}?lang=en&lesson=${lesson}`);
    await this.expectText('Lessons').toContain(title);
    await this.driver.executeScript(() => document.querySelector('kv-app').workspace.ready.then(() => null));
  }

  async type(line) {
    await this.region('Terminal').findElement(By.css('[role=tabpanel]')).click();
    await this.driver.switchTo().activeElement().sendKeys(line, Key.ENTER);
  }

  async press(element) {
    await this.driver.executeScript((element) => element.scrollIntoView({ block: 'center' }), element);
    await element.click();
  }

  /** Presses Run in the page's first widget, and expects these replies. */
  async expectWidget(replies) {
    const runButton = () =>
      this.driver.executeScript(() =>
        document.querySelector('kvlab-example').shadowRoot?.querySelector('button'),
      );
    await expect.poll(runButton).toBeTruthy();
    await this.press(await runButton());
    const shown = () =>
      this.driver.executeScript(() =>
        Array.from(
          document.querySelector('kvlab-example').shadowRoot.querySelectorAll('[part=output] samp'),
          ({ textContent }) => textContent,
        ),
      );
    await expect.poll(shown).toEqual(replies);
  }
}

const test = base.extend({
  engine: [BROWSERS[0], { scope: 'worker' }],
  visitor: [
    ({ engine }, use) => withBrowser(engine, (driver) => use(new Visitor(driver))),
    { scope: 'worker' },
  ],
});

for (const engine of BROWSERS) {
  const it = test.extend({ engine: [engine, { scope: 'worker' }] });

  it.describe(engine, () => {
    // First, while the browser has run nothing.
    it('a widget from another origin gives error replies of every kind', async ({ visitor, siteAddress }) => {
      const host = await serve((_, response) =>
        response.writeHead(200, { 'Content-Type': 'text/html' }).end(
          `<!doctype html><html lang="en"><script type="module" src="${siteAddress}widget/kvlab-widget.js"></script>
           ${example(FAILURES)}`,
        ),
      );
      try {
        await visitor.driver.get(host.origin);
        await visitor.expectWidget(await repliesTo(FAILURES));
      } finally {
        host.close();
      }
    });

    it('the terminal gives an error, a bad dump is refused, and a reload keeps the work', async ({
      visitor,
      siteAddress,
    }) => {
      await visitor.open(siteAddress, 'free-play', 'Free play');
      await visitor.type('SET greeting hello');
      await visitor.type('INCR greeting');
      await visitor.expectText('Terminal').toContain('(error) ERR value is not an integer');

      await visitor.driver.executeScript(() => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File(['REDIS0011\x00\x05cut'], 'dump.rdb'));
        document.querySelector('main').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      });
      const page = visitor.driver.findElement(By.css('body'));
      await expect.poll(() => page.getText()).toMatch(/dump\.rdb.*cut short/);

      await visitor.type('APPEND greeting !');
      await visitor.expectText('Terminal').toContain('(integer) 6');
      await visitor.driver.navigate().refresh();
      await visitor.expectText('Keys').toContain('greeting');
      await visitor.type('GET greeting');
      await visitor.expectText('Terminal').toContain('"hello!"');
    });

    it("a lesson's program has the same story as in Node", async ({ visitor, siteAddress }) => {
      await visitor.open(siteAddress, 'lock', 'A lock');
      const program = visitor.driver.findElement(By.css('kv-program'));
      const input = await visitor.driver.executeScript(({ source }) => source, program);
      const { stdout } = spawnSync(process.execPath, [join(SITE, '../cli.js'), 'explore', '-'], { input });
      await visitor.press(await program.findElement(By.css('button + button')));
      await expect.poll(() => program.getText()).toContain(/--seed (\d+)/.exec(stdout)[1]);
    });

    // WebKit keeps the page that was left, frozen, with whatever it holds of the storage.
    it('work is there after leaving the page in the middle of a write', async ({ visitor, siteAddress }) => {
      await visitor.open(siteAddress, 'hash', 'Hashes');
      await visitor.type('SET before 1');
      await visitor.expectText('Keys').toContain('before');
      await visitor.driver.executeScript(() => {
        const { put } = IDBObjectStore.prototype;
        const { session } = document.querySelector('kv-app');
        // Keeps the write going, as a slow disk would.
        const linger = (records) => (records.count().onsuccess = () => linger(records));
        return new Promise((resolve) => {
          IDBObjectStore.prototype.put = function (...args) {
            linger(this);
            resolve(null);
            return put.apply(this, args);
          };
          session.run({ script: 'SET during 1', origin: 'lesson' });
        });
      });
      await visitor.driver.get(`${siteAddress}index.html?lang=en&lesson=hash`);
      await visitor.expectText('Keys').toMatch(/before[^]*during/);
    });

    it('lessons 1 to 3 run example by example', async ({ visitor, siteAddress }) => {
      for (const [index, lesson] of LESSONS.slice(0, 3).entries()) {
        await visitor.open(siteAddress, lesson, `lesson ${index + 1} of`);
        for (const block of await visitor.driver.findElements(By.css('.example'))) {
          await visitor.press(await block.findElement(By.xpath('.//button[normalize-space()="Try it"]')));
          await expect.poll(() => block.findElement(By.css('[role=status]')).getText()).toContain('✓ Done');
        }
      }
    });

    // A lesson's last example runs those above it, and the page compares each one's replies with the text's.
    it('every lesson gives its recorded replies', async ({ visitor, siteAddress }) => {
      it.slow();
      await visitor.open(siteAddress, 'free-play', 'Free play');
      for (const lesson of LESSONS) {
        const verdicts = await visitor.driver.executeScript(
          tryLesson,
          await visitor.region('Lessons'),
          lesson,
        );
        expect(verdicts, lesson).toEqual(verdicts.map(() => expect.stringContaining('✓ Done')));
      }
    });

    it('kvlab.html and the standalone widget work from disk', async ({ visitor }, { outputDir }) => {
      for (const name of ['kvlab.html', 'kvlab-widget.standalone.js'])
        cpSync(join(SITE, name), join(outputDir, name));
      await visitor.open(pathToFileURL(join(outputDir, 'kvlab.html')).href, 'free-play', 'Free play');
      await visitor.type('ECHO');
      await visitor.type('INCRBY n 4711');
      await visitor.expectText('Terminal').toMatch(/wrong number[^]*\(integer\) 4711/);

      const article = join(outputDir, 'article.html');
      writeFileSync(
        article,
        `<!doctype html><html lang="en"><script src="kvlab-widget.standalone.js"></script>${example(FAILURES)}`,
      );
      await visitor.driver.get(pathToFileURL(article).href);
      await visitor.expectWidget(await repliesTo(FAILURES));
    });
  });
}

/** Runs in the page. Gives what each of the lesson's examples says of its run. */
async function tryLesson(pane, lesson) {
  const until = async (holds) => {
    while (!holds()) await new Promise((resolve) => setTimeout(resolve, 10));
  };
  const examples = () => [...pane.querySelectorAll('.example')];
  const verdicts = () => examples().map((block) => block.querySelector('[role=status]').textContent);
  const [earlier] = examples();
  const chooser = pane.querySelector('select');
  chooser.value = lesson;
  chooser.dispatchEvent(new Event('change'));
  await until(() => examples()[0] && examples()[0] !== earlier);
  await document.querySelector('kv-app').workspace.ready;
  examples().at(-1).querySelector('button').click();
  await until(() => verdicts().at(-1).includes('Done') || verdicts().join().includes('differ'));
  return verdicts();
}
