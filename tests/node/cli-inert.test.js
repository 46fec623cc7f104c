// Whatever a script, a file's name or an argument holds, the command line shows it and does not obey it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { kvlab, lines, scratchFolder } from '../support/cli.js';
import { HOSTILE, hostileEchoes, hostileKeys, steeringLines } from '../support/hostile.js';

const { cwd, file } = scratchFolder();
const NAME = HOSTILE.replaceAll('/', ' ');
const SCRIPT = `${hostileKeys()}\n${hostileEchoes()}`;
const block = (info, content) => lines(`\`\`\`${info}`, content, '```');

const script = file(`${NAME}.redis`, SCRIPT);
const article = file(
  `${NAME}.md`,
  lines(
    '---',
    ...['title', 'lang', 'description'].map((name) => `${name}: "></title>${HOSTILE}`),
    '---',
    `# ${HOSTILE}`,
    `[${HOSTILE}](${encodeURI(NAME)}.txt '">${HOSTILE}') ![">${HOSTILE}](${encodeURI(NAME)}.png)`,
    block(`redis ">${HOSTILE}`, SCRIPT),
    block('redis', lines(`> ECHO ${HOSTILE}`, HOSTILE, `> :${HOSTILE}`, '> PING', `GET ${HOSTILE}`)),
    block('exercise', `[start]\n${HOSTILE}\n[solution]\nPING\n[check] ${HOSTILE}\n> :answer\nPONG`),
    block('exercise', `[check] t\n> :answer ${HOSTILE}`),
    block('sh', HOSTILE),
  ),
);

async function expectInert(...args) {
  const result = await kvlab(args, { cwd });
  expect(result.stdout + result.stderr).toContain('id=live>');
  expect(steeringLines(result.stdout + result.stderr)).toEqual([]);
  return result;
}

test.each([
  ['replies, advice and faults', 'run', '--explain', '--max-work', '3', script],
  ['a diff', 'check', article],
  ['an unknown command', HOSTILE],
  ['a file named like a flag', 'run', `--${NAME}.redis`],
  ['a snapshot that cannot be written', 'run', script, '--save', HOSTILE],
])('%s', (_, ...args) => expectInert(...args));

test('--json, which still gives the text back', async () => {
  const { stdout } = await expectInert('run', '--json', script);
  expect(JSON.parse(stdout.split('\n')[0]).argv[2]).toBe(HOSTILE);
});

test('a built site', async () => {
  await expectInert('build', article, file('other.md', '# Other'), '--out', 'site');
  const [page, contents] = [NAME, 'index'].map((name) =>
    readFileSync(join(cwd, `site/${name}.html`), 'utf8'),
  );
  expect(page + contents).not.toContain('<img');
  const code = page.match(/<pre.*?<\/pre>/gs).join('\n');
  expect(code).toContain('<span class="control">\u202e</span>');
  expect(steeringLines(code.replace(/<span class="control">.<\/span>/g, ''))).toEqual([]);
});
