// The sweep's cases: each use of a command in tests/node/growth/table.js, which a test holds to the specs.
import { TABLE } from '../../node/growth/table.js';
import { createEngine } from '../../support/engine.js';
import { range } from '../../support/range.js';
import { encode } from '../../support/resp.js';

export const SIZES = { small: 16, large: 10_000 };
/** How many arguments a command that takes any number gets at the large size. */
const MANY = 1000;
/** These change a connection or the server, so that they cannot be sent again and again in one pipeline. */
const UNREPEATABLE =
  /^(:|\d|MULTI|WATCH|UNWATCH|HELLO|RESET|MONITOR|SELECT|SHUTDOWN|BG|WAIT|[PS]?(UN)?SUBSCRIBE|CLIENT (REPLY|PAUSE|TRACKING|NO-)|CONFIG (SET|RESET)|ACL SETUSER|DEBUG (?!DIGEST|OBJECT)|HOTKEYS|PFSELFTEST|MEMORY PURGE|MOVE|MIGRATE|FUNCTION RESTORE)/;

/** With one character a byte, as `encode` takes them. */
const latin1 = (word) =>
  Array.from(word, (character) => String.fromCharCode(character.charCodeAt(0) & 0xff)).join('');

function commandsOf(engine, line) {
  const [, count, repeated] = /^:repeat (\d+) (.*)/.exec(line) ?? [];
  if (count) return range(Number(count), (index) => repeated.replaceAll('$i', index + 1).split(' '));
  return [engine.start(line, { maxLines: 1 }).resume().steps[0].argv.map(latin1)];
}

function dumpAfter(setUp) {
  const engine = createEngine();
  engine.exchange(engine.connect(), Buffer.concat(setUp.map(encode)));
  const [{ text }] = engine.start('DUMP k', { escape: true }).resume().steps;
  engine.close();
  return text;
}

function caseOf(reader, data, use, size) {
  const n = SIZES[size];
  const m = size === 'small' ? 1 : MANY;
  const lines = `${data}; ${use}`
    .replace(/«(.*?)»/g, (_, part) => range(m, (index) => part.replaceAll('%i', index + 1)).join(' '))
    .replace(/%([nhm])/g, (_, letter) => ({ n, h: n / 2, m })[letter])
    .split(/; +/)
    .filter(Boolean);
  if (lines.some((line) => UNREPEATABLE.test(line.replace(/^:repeat \d+ /, '')))) return [];
  const setUp = lines.slice(0, -1).flatMap((line) => commandsOf(reader, line));
  const [command] = commandsOf(
    reader,
    lines.at(-1).replace('%r', () => dumpAfter(setUp)),
  );
  return {
    name: use.split('; ').at(-1).replace(/[«»]/g, '…').replaceAll('%', '').slice(0, 44),
    size,
    setUp,
    command,
  };
}

/** `{ name, size, setUp, command }` for each use whose text fits `pattern`, at each size that matters to it. */
export function* sweepCases(pattern) {
  const reader = createEngine();
  for (const [data, lines] of Object.entries(TABLE)) {
    for (const [use, notes = ''] of lines.map((line) => line.split(/ ?=> /))) {
      if (notes.includes('fails') || !pattern.test(use)) continue;
      for (const size of /%|«/.test(data + use) ? ['small', 'large'] : ['small'])
        yield* [caseOf(reader, data, use, size)].flat();
    }
  }
  reader.close();
}
