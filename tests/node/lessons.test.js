import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { answersTo, parseLesson } from '../../web/core/lesson.ts';
import { toWord } from '../../web/core/text.ts';
import { createEngine, printed, stepsOf } from '../support/engine.js';
import { startReference } from '../support/reference.js';

const FOLDER = new URL('../../examples/', import.meta.url);
const read = (file) => parseLesson(readFileSync(new URL(file, FOLDER), 'utf8'));
const files = readdirSync(FOLDER).filter((file) => file.endsWith('.md'));
const names = [...new Set(files.map((file) => file.split('.')[0]))];

const setsDeadline = ({ command, keys }) =>
  /EXPIRE(AT)?$/.test(command) || keys.some(({ ttlMs }) => ttlMs !== null);

/** The real server's clock cannot be moved, and redis-cli is one client. */
function stepsThatRedisCanTake(steps) {
  const end = steps.findIndex(
    ({ argv: [name] }, index) =>
      name === ':client' || (name === ':advance' && steps.slice(0, index).some(setsDeadline)),
  );
  return steps.slice(0, end < 0 ? undefined : end).filter(({ argv }) => argv[0] !== ':advance');
}

/** Does on the server what would take a round trip for each repetition. Answers nil. */
const REPEAT_IN_LUA = `for i = 1, ARGV[1] do
  local words = {}
  for place = 2, #ARGV do words[place - 1] = ARGV[place]:gsub('%$i', i) end
  redis.call(unpack(words))
end`;

/** A step as lines for redis-cli, and what the lab says that they print. */
function exchangeFor(step) {
  const { argv, command, time } = step;
  // A stream's ids come from the lab's clock, so `*` is told the millisecond.
  const words = argv.map((word) => (command === 'XADD' && word === '*' ? `${time}-*` : word));
  const line = (parts) => `${parts.map(toWord).join(' ')}\n`;
  if (words[0] !== ':repeat') return { lines: line(words), output: printed([step]) };
  const [, count, ...repeated] = words;
  return {
    lines:
      line(['EVAL', REPEAT_IN_LUA, '0', String(count - 1), ...repeated]) +
      line(repeated.map((word) => word.replaceAll('$i', count))),
    output: `(nil)\n${step.text.split('last reply: ')[1]}\n`,
  };
}

let reference;
beforeAll(async () => (reference = await startReference()));
afterAll(() => reference.stop());

test('each file in examples/ is named so that the playground finds it', () => {
  expect(files.length).toBeGreaterThan(0);
  for (const file of files) expect(file).toMatch(/^\d\d-[a-z-]+\.(en|ru)\.md$/);
  expect(new Set(names.map((name) => name.slice(3))).size).toBe(names.length);
});

describe.each(names)('%s', (name) => {
  const lesson = read(`${name}.en.md`);

  test.each(['en', 'ru'])('records what the engine answers, in %s', (language) => {
    const engine = createEngine();
    for (const example of read(`${name}.${language}.md`).examples) {
      const answers = answersTo(example, engine.start(example.script).resume().steps);
      expect(example.exchanges).toEqual(
        example.exchanges.map((exchange, index) => ({ ...exchange, output: answers[index].output })),
      );
    }
    engine.close();
  });

  test('gives the same replies as one script, with no error or warning', () => {
    const steps = stepsOf(lesson.script).sort((a, b) => a.line - b.line);
    expect(steps.map(({ text }) => text)).toEqual(
      lesson.examples.flatMap(({ exchanges }) => exchanges.map(({ output }) => output)),
    );
    expect(steps.filter(({ error, diagnostics }) => error || diagnostics.length > 0)).toEqual([]);
  });

  test('has the same blocks in both languages', () => {
    const outline = ({ parts }) =>
      parts.map((part) => (part.kind === 'prose' ? 'prose' : (part.script ?? part)));
    expect(outline(read(`${name}.ru.md`))).toEqual(outline(lesson));
  });

  test('is what Redis answers', () => {
    const exchanges = stepsThatRedisCanTake(stepsOf(lesson.script, { escape: true })).map(exchangeFor);
    expect(exchanges.length).toBeGreaterThan(0);
    expect(reference.cli('FLUSHALL\nDEBUG SET-ACTIVE-EXPIRE 1\n')).toBe('OK\nOK\n');
    expect(reference.cli(exchanges.map(({ lines }) => lines).join(''))).toBe(
      exchanges.map(({ output }) => output).join(''),
    );
  });
});

describe('the format', () => {
  const fenced = (language, body) => `\`\`\`${language}\n${body}\n\`\`\`\n`;

  test('an example keeps its heredocs, comments and line numbers', () => {
    const block =
      '> SET poem <<END\n> not a prompt\nEND\nOK\n:advance 1s\nredis> 2 INCR n # twice\n(integer) 1\n(integer) 2';
    const [example] = parseLesson(`# T\n\n${fenced('redis', block)}`).examples;
    expect(example.exchanges).toEqual([
      { line: 4, input: 'SET poem <<END\n> not a prompt\nEND', output: 'OK' },
      { line: 8, input: ':advance 1s', output: '' },
      { line: 9, input: '2 INCR n # twice', output: '(integer) 1\n(integer) 2' },
    ]);
    expect(answersTo(example, stepsOf(example.script)).map(({ output }) => output)).toEqual(
      example.exchanges.map(({ output }) => output),
    );
  });

  test('a BOM and CRLF change nothing', () => {
    const source = readFileSync(new URL('02-ttl.ru.md', FOLDER), 'utf8');
    expect(parseLesson(`\uFEFF${source.replaceAll('\n', '\r\n').trimEnd()}`)).toEqual(parseLesson(source));
  });

  test('HTML and script links stay text', () => {
    const [{ html }] = parseLesson('# T\n<img src=x> [a](javascript:alert(1))').parts;
    expect(html).toBe('<p>&lt;img src=x&gt; [a](javascript:alert(1))</p>\n');
  });

  test.each([
    ['No title', 'line 1: a lesson begins with'],
    [`# T\n${fenced('timeline', 'kind: pie')}`, 'line 2: a timeline\'s kind is "lifetime" or "window"'],
    [`# T\n${fenced('timeline', 'kind: window\nkey: k\nseconds: 5')}`, 'line 2: the timeline needs "limit:"'],
    [
      `# T\n${fenced('timeline', 'kind: window\nkey: k\nseconds: 0')}`,
      'line 2: "seconds:" takes a whole number',
    ],
    ['# T\n\n- item\n  ```redis\n  > PING\n  ```', 'line 4: a redis block cannot be inside a list'],
  ])('refuses %j', (source, message) => {
    expect(() => parseLesson(source)).toThrow(message);
  });
});
