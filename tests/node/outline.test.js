// The engine's outline of a script, and the lexer that stands in for it where there is no engine to ask.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isProgram } from '../../web/core/program/source.ts';
import { lexScript } from '../../web/core/assist/lexer.ts';
import { splitWords, withoutComment } from '../../web/core/assist/words.ts';
import { parseMarkdown } from '../../web/core/fences.ts';
import { splitLines } from '../../web/core/lines.ts';
import { bypassesClient, outlineLines, outlineScript, textOf } from '../../web/core/outline.ts';
import { isRecordOf } from '../../web/core/record.ts';
import { entriesOf, recordedForm } from '../../web/core/recording.ts';
import { Random } from '../differential/random.js';
import { bindings, stepsOf } from '../support/engine.js';

const outline = (script) => outlineScript(bindings, script);

/** Each part's kind and text. */
const kinds = (script) => outline(script).map((part) => [part.kind, textOf(script, part)]);

const LINES = [
  ...['PING', '  SET "ключ 😀" \'a b\' # why', '2 INCR n', 'ECHO #tag "#"', 'SORT l GET # # why', 'help get'],
  ...[
    'ECHO <<A',
    'MSET a <<A b <<КОНЕЦ',
    'A',
    ' КОНЕЦ ',
    'ECHO "<<A" <<1 # <<A',
    'ECHO "open',
    'ECHO\u00a0x',
  ],
  ...[':advance 1s', ':Repeat 2 ECHO <<A', ':advnce 1s', ':1', '', ' \t', '# note', '#<<A', '"a> b"', 'a>b'],
];
const PROMPTS = ['> ', '>', ' redis>  ', '127.0.0.1:6379[2](TX)>', 'клиент>\u00a0', 'a b> ', '\ufeff> '];
const RESP = ['*1\r\n$4\r\nPING', '*2\r\n$4\r\nECHO\r\n$8\r\n> a\r\n# b', '*0', '*2', '$3', '\udcd0\udcb0'];

function randomScripts(extraLines) {
  const random = new Random(1);
  return Array.from({ length: 1000 }, () => {
    const prompted = random.pick([0, 0.5]);
    const line = () =>
      (random.chance(prompted) ? random.pick(PROMPTS) : '') + random.pick([...LINES, ...extraLines]);
    return random.several(1, 8, line).join(random.pick(['\n', '\r\n', '\r']));
  });
}

describe('an outline', () => {
  test('has spans in the JavaScript string', () => {
    const script = '\ufeff# 😀\r\n кэш[1]> MSET "я\\n😀" <<A b <<B # why\r\n1\r\n2\r\nA\r\nB\r\nOK # done';
    const text = (span) => span && textOf(script, span);
    const [above, command, reply] = outline(script);
    expect([above.kind, text(above), text(above.comment)]).toEqual(['output', '# 😀', '# 😀']);
    expect(command).toMatchObject({ kind: 'command', line: 2, lastLine: 6 });
    expect([text(command.prompt), text(command.comment)]).toEqual(['кэш[1]> ', '# why']);
    expect(command.words.map(text)).toEqual(['MSET', '"я\\n😀"', '<<A', 'b', '<<B']);
    expect(command.words.map((word) => word.text)).toEqual(['MSET', 'я\n😀', '1\n2', 'b', '']);
    expect(command.heredocs.map(text)).toEqual(['1\r\n2', '']);
    expect([reply.line, text(reply), text(reply.comment)]).toEqual([7, 'OK # done', '# done']);
  });

  test.each([
    ['command', '3 INCR n'],
    ['directive', ':REPEAT 3 PING'],
    ['console', 'help get'],
    ['blank', ' # note'],
    ['blank', '> # note'],
    ['invalid', 'ECHO "open'],
    ['invalid', 'ECHO <<A\nPING'],
    ['resp', '*2\n$4\nECHO\n$3\n> a'],
    ['unread', '*2\n$4\nECHO\nPING\nPING'],
    ['unread', 'FLUSHALL\n$3\nGET'],
  ])('has one %s part in %j', (kind, script) => {
    expect(kinds(script)).toEqual([[kind, script]]);
  });

  test('tells a mistyped directive from a reply', () => {
    const parts = outline('> PING\n:1\n:Advnce 1s\n:reset');
    expect(parts.slice(1).map(({ kind, directive }) => [kind, directive])).toEqual([
      ['output', undefined],
      ['invalid', ':advnce'],
      ['directive', ':reset'],
    ]);
  });

  test('finds the comment after a reply that no command could be', () => {
    const script = `> X\n(error) ERR unknown command 'X', with "a # b" # why`;
    expect(textOf(script, outline(script)[1].comment)).toBe('# why');
  });

  test('keeps its place after bytes that are not UTF-8', () => {
    expect(kinds('ECHO \udcd0\udcb0\udcff\ud800\nPING')[1]).toEqual(['command', 'PING']);
  });

  test('has every line once, and as commands those that a run sends', () => {
    for (const script of randomScripts(RESP)) {
      const parts = outline(script);
      const lines = splitLines(script.replace(/^\ufeff/, ''));
      if (lines.at(-1) === '') lines.pop();
      expect(parts.flatMap((part) => splitLines(textOf(script, part)))).toEqual(lines);
      expect(parts.map(({ line }) => line - 1)).toEqual(
        [0, ...parts.map((part) => part.lastLine)].slice(0, -1),
      );
      const sent = stepsOf(script).filter(({ kind }) => kind === 'command');
      const commands = parts.filter(({ kind, words }) => /command|resp/.test(kind) && words.length > 0);
      expect([...new Set(sent.map(({ line }) => line))], script).toEqual(commands.map(({ line }) => line));
    }
  });

  // Were any of these quadratic, it would take many minutes.
  test.each([
    ['lines', '> SET я 1\nOK\n'.repeat(50_000), 100_000],
    ['heredocs', `ECHO ${'<<A '.repeat(100_000)}\n${'я\nA\n'.repeat(100_000)}`, 1],
    ['arrays that are cut off', `> PING\n${'*999999\n$7\n'.repeat(50_000)}`, 100_001],
    ["SORT's patterns", `${'1 '.repeat(200_000)}SORT l ${'GET # '.repeat(200_000)}`, 1],
  ])('is made of very many %s', (_, script, count) => {
    expect(outline(script)).toHaveLength(count);
  });
});

test.each(['> a', 'kvlab> GET k', ':reset', ':advnce', ':a> b', '  >x'])(
  'the output %j is recorded so that it stays output',
  (output) => {
    const recorded = recordedForm(bindings, output, '');
    expect(kinds(`> PING\n${recorded}`)[1]).toEqual(['output', recorded]);
    const [{ below }] = entriesOf(bindings, `> PING\n${recorded}`);
    expect([isRecordOf(below, output), isRecordOf(below, `${output}!`)]).toEqual([true, false]);
  },
);

test('only a lone line for the lab or the console bypasses a blocked client', () => {
  const bypassing = [' :client b', '> :advance 1s', ':nosuch', 'QUIT', '? get', '# why\n:reset\n'];
  const waiting = [':Repeat 2 PING', 'PING', 'helper', ':client b\nPING', '# note', ''];
  expect([...bypassing, ...waiting].filter((script) => bypassesClient(bindings, script))).toEqual(bypassing);
});

describe('the lexer agrees with the outline', () => {
  function expectAgreement(script) {
    const lines = splitLines(script);
    // A last line end begins no line for the engine.
    expect(lexScript(script).slice(0, lines.at(-1) === '' ? -1 : undefined)).toEqual(
      outlineLines(bindings, script),
    );
    for (const { kind, line, start, prompt, words } of outline(script)) {
      if (!/command|directive|console/.test(kind)) continue;
      const input = lines[line - 1].slice(prompt ? prompt.end - start : 0);
      const lexed = withoutComment(splitWords(input)).map((word) => textOf(input, word));
      expect(lexed).toEqual(words.map((word) => textOf(script, word)));
    }
  }

  test('on every block of every lesson', () => {
    const folder = new URL('../../examples/', import.meta.url);
    const blocks = readdirSync(folder)
      .filter((file) => file.endsWith('.md'))
      .flatMap((file) => parseMarkdown(bindings, readFileSync(new URL(file, folder), 'utf8')))
      .filter(({ type, content }) => type === 'fence' && !isProgram(content));
    expect(blocks.length).toBeGreaterThan(100);
    for (const { content } of blocks) expectAgreement(content);
  });

  test('on odd lines in any order', () => {
    for (const script of randomScripts([])) {
      // Whether an indented word is an argument depends on the command above it.
      expectAgreement(script.replace(/^\ufeff/, '').replaceAll(' КОНЕЦ ', 'КОНЕЦ '));
    }
  });
});
