import { run, runPackage, step, which } from './shell.js';

const findBrowser = () =>
  process.env.KVLAB_BROWSER ?? which('chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable');

/** @returns {Promise<string | undefined>} a Chromium for the tests; undefined stands for Playwright's own */
export async function ensureBrowser() {
  if (findBrowser()) return findBrowser();
  await step('Installing Chromium', async () => {
    if (process.getuid?.() === 0 && which('apt-get')) {
      const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
      await run('apt-get', ['update', '-qq'], { env });
      await run('apt-get', ['install', '-y', '-qq', 'chromium'], { env });
    } else {
      await runPackage('playwright', ['install', 'chromium']);
    }
  });
  return findBrowser();
}
