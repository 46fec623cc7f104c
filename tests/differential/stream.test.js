import { expect, test } from 'vitest';
import { expectSameConversation } from '../support/conversation.js';
import { firstDifference } from '../support/side-by-side.js';

// The tests below set idle times of whole hours, and a real clock adds a little to each.
const blurTimes = (line) =>
  line.replace(/:"(\d+)"/g, (whole, number) => {
    if (number.length === 13) return ':(a moment)';
    return number > 1e6 && number < 1e9 ? `:(${Math.round(number / 3.6e6)} h)` : whole;
  });

const GROUP_WITH_PENDING = `
  a> XADD s 1 f a
  a> XADD s 2 f b
  a> XADD s 3 f c
  a> XGROUP CREATE s g 0
  a> XREADGROUP GROUP g ann STREAMS s >`;

test('entries are claimed by their idle time as in Redis', () =>
  expectSameConversation(
    `${GROUP_WITH_PENDING}
    a> XCLAIM s g ann 0 1 IDLE 3600000 JUSTID
    a> XCLAIM s g ann 0 3 IDLE 7200000 RETRYCOUNT 5 JUSTID
    a> XPENDING s g IDLE 3000000 - + 10
    a> XPENDING s g IDLE 7000000 - + 10 ann
    a> COPY s t
    a> COPY s u
    a> XCLAIM s g bob 7000000 1 2 3
    a> XCLAIM s g bob 7000000 1 2 3
    a> XAUTOCLAIM t g bob 3000000 - COUNT 1
    a> XAUTOCLAIM t g bob 3000000 2
    a> XNACK u g SILENT IDS 1 2
    a> XADD u 4 f d
    a> XREADGROUP GROUP g bob CLAIM 3000000 STREAMS u >
    a> XAUTOCLAIM u g ann 30000 -
    wait 30
    a> XAUTOCLAIM u g ann 20 - JUSTID`,
    blurTimes,
  ));

test('blocked readers wake for the same reasons as in Redis', () =>
  expectSameConversation(
    `${GROUP_WITH_PENDING}
    b> XREADGROUP GROUP g bob BLOCK 0 STREAMS s >
    c> XREAD BLOCK 0 STREAMS s $
    a> XGROUP DELCONSUMER s g bob
    a> XGROUP SETID s g 0
    a> XDEL s 1
    a> XTRIM s MAXLEN 1
    a> XCLAIM s g ann 0 3 JUSTID
    a> EXPIRE s 1000
    a> PERSIST s
    a> XINFO GROUPS s
    a> XADD s 4 f d
    b> XREADGROUP GROUP g bob BLOCK 0 CLAIM 3600000 STREAMS s >
    a> XNACK s g FAIL IDS 1 4
    b> XREADGROUP GROUP g bob BLOCK 0 STREAMS s >
    c> XREAD BLOCK 0 STREAMS s $
    a> XGROUP DESTROY s g
    ${['DEL s', 'SET s text', 'RENAME s t', 'MOVE s 1', 'PEXPIREAT s 1', 'SWAPDB 0 2', 'FLUSHDB ASYNC']
      .map(
        (command) => `
        a> DEL s
        a> XGROUP CREATE s g $ MKSTREAM
        b> XREADGROUP GROUP g bob BLOCK 0 STREAMS s >
        a> ${command}`,
      )
      .join('')}
    a> XADD t 9 f z
    a> RENAME t s`,
    blurTimes,
  ));

test('a big stream with groups weighs what it does in Redis', async () => {
  const usage = ['MEMORY', 'USAGE', 's', 'SAMPLES', 0];
  const id = (index) => `${9e12 + Math.floor(index / 3) * 7}-${index % 3}`;
  const each = (count, make) => Array.from({ length: count }, (_, index) => make(index));
  const commands = [
    each(3000, (index) => ['XADD', 's', id(index), 'sensor', index % 50, 'value', `v${index}`]),
    each(3, (index) => ['XGROUP', 'CREATE', 's', `group${index}`, 0]),
    each(60, (index) => [
      'XREADGROUP',
      'GROUP',
      `group${index % 3}`,
      `w${index % 13}`,
      'COUNT',
      20,
      'STREAMS',
      's',
      '>',
    ]),
    each(200, (index) => ['XACK', 's', 'group0', id(index * 2)]),
    each(200, (index) => ['XADD', 's', 'IDMP', `p${index % 12}`, `message${index}`, '*', 'f', 'v']),
    each(500, (index) => ['XDEL', 's', id(index * 3)]),
    [['XTRIM', 's', 'MAXLEN', 1000, 'DELREF']],
  ];
  expect(
    await firstDifference(commands.flatMap((batch) => [...batch, usage, ['XINFO', 'GROUPS', 's']])),
  ).toBeNull();
});

test('a growing HyperLogLog counts and weighs what it does in Redis', async () => {
  const commands = Array.from({ length: 400 }, (_, batch) => [
    ['PFADD', 'h', ...Array.from({ length: batch < 300 ? 6 : 500 }, (_, index) => `${batch}:${index}`)],
    ['PFCOUNT', 'h'],
    ['MEMORY', 'USAGE', 'h'],
    ['DIGEST', 'h'],
  ]);
  expect(await firstDifference(commands.flat())).toBeNull();
});

test('a producer is tracked although its message is refused', () =>
  expectSameConversation(`
    a> XADD x 18446744073709551615-18446744073709551615 f v
    a> MULTI
    a> XADD x IDMP producer message * f v
    a> XINFO STREAM x
    a> EXEC`));
