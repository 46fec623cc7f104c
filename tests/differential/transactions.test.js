import { expect, test } from 'vitest';
import { expectSameConversation } from '../support/conversation.js';
import { repliesOf, stepsOf } from '../support/engine.js';

/** Client a watches k, then `between` happens, then a runs a transaction. */
const watching = (before, between) => `
  b> FLUSHALL ASYNC
  ${before}
  a> WATCH k
  ${between}
  a> MULTI
  a> PING
  a> EXEC`;

test('WATCH is broken by changes, and by nothing else', () =>
  expectSameConversation(
    [
      ['b> SET k 1', 'b> SET k 1'],
      ['b> SET k 1', 'b> GET k'],
      ['b> SET k 1', 'b> SET k 2 NX'],
      ['b> SET k 1', 'b> EXPIRE k 100'],
      ['b> SET k 1', 'b> PERSIST k'],
      ['b> SET k 1', 'b> RENAME k other'],
      ['b> SET k 1', 'b> MOVE k 1'],
      ['b> SET k 1', 'b> FLUSHDB ASYNC'],
      ['b> SET k 1', 'a> SET k 2'],
      ['b> SET k 1', 'b> SET k 2 \n a> UNWATCH'],
      ['b> SET k 1', 'b> SET k 2 \n a> MULTI \n a> DISCARD'],
      ['b> SET k 1', 'b> SET k 2 \n a> EXEC'],
      ['b> SET k 1', 'b> SET k 2 \n a> RESET'],
      ['b> SET k 1', 'b> SELECT 1 \n b> SET k 2 \n b> FLUSHDB ASYNC \n b> SELECT 0'],
      ['b> SET k 1', 'a> SELECT 1 \n b> DEL k'],
      ['a> SELECT 0', 'b> DEL k'],
      ['b> SET other 1', 'b> FLUSHALL ASYNC'],
      ['b> SET other 1', 'b> SET k 1 \n b> DEL k'],
      ['b> SADD k m', 'b> SADD k m \n b> SREM k other'],
      ['b> SET k 1', 'b> SWAPDB 0 1'],
      ['b> SET k 1', 'b> SWAPDB 0 0'],
      ['b> SET k 1', 'b> SWAPDB 1 2'],
      ['b> SET k 1 \n b> MOVE k 1', 'b> SWAPDB 0 1'],
      ['b> SET other 1', 'b> SWAPDB 0 1'],
    ]
      .map(([before, between]) => watching(before, between))
      .join(''),
  ));

test('WATCH of a key that had already expired is not broken by its removal', () => {
  const expired = 'b> SET k 1 PX 1 \n wait 5';
  const expiredElsewhere = `b> SELECT 1 \n ${expired} \n b> SELECT 0`;
  return expectSameConversation(`
    b> DEBUG SET-ACTIVE-EXPIRE 0
    ${watching(expired, 'b> PING')}
    ${watching(expired, 'b> GET k')}
    ${watching(expired, 'b> DEL k')}
    ${watching(expired, 'b> FLUSHDB ASYNC')}
    ${watching(expired, 'b> SET k 2')}
    ${watching(expired, 'b> SWAPDB 0 1')}
    ${watching(expiredElsewhere, 'b> SWAPDB 0 1')}
    ${watching(`${expired} \n ${expiredElsewhere}`, 'b> SWAPDB 0 1')}`);
});

test.each([0, 1])('WATCH is broken by a key running out of time, with active expiry %i', (active) =>
  expectSameConversation(`
    b> DEBUG SET-ACTIVE-EXPIRE ${active}
    ${watching('b> SET k 1 PX 600', 'wait 800')}`),
);

test('blocked clients are served after EXEC, and see only its result', () =>
  expectSameConversation(`
    b> BZPOPMIN z 0
    a> MULTI
    a> ZADD z 1 gone
    a> DEL z
    a> EXEC
    a> MULTI
    a> ZADD z 2 second
    a> ZADD z 1 first
    a> ZCARD z
    a> BZPOPMIN absent 0
    a> EXEC
    a> ZCARD z`));

test('SWAPDB wakes a client whose key it brings', () =>
  expectSameConversation(`
    b> BZPOPMIN z 0
    a> SELECT 1
    a> ZADD z 1 m
    a> SWAPDB 0 1`));

test('a transaction dies with its client, and one that may no longer write is discarded', () =>
  expectSameConversation(`
    a> WATCH k
    a> MULTI
    a> SET k 1
    a hangs up
    b> SET k 2
    c> MULTI
    c> SET k 3
    b> CONFIG SET min-replicas-to-write 1
    c> EXEC
    c> GET k`));

test('the work of a transaction is counted at EXEC, with its conversions', () => {
  const setUp = ':repeat 512 HSET h f$i v\n';
  const [, ...alone] = stepsOf(`${setUp}HSET h last v\nHGETALL h`);
  const [, , firstQueued, , exec] = stepsOf(`${setUp}MULTI\nHSET h last v\nHGETALL h\nEXEC`);
  expect(firstQueued).toMatchObject({ text: 'QUEUED', work: 0 });
  const queueEntries = 2;
  expect(exec.work).toBe(alone[0].work + alone[1].work + queueEntries);
  expect(exec.conversions).toMatchObject([{ to: 'hashtable' }]);
});

test('a transaction that outgrows client-query-buffer-limit loses its connection', () => {
  const replies = repliesOf(
    `CONFIG SET client-query-buffer-limit 1mb\nMULTI\n11 SET k ${'v'.repeat(100_000)}\nEXEC`,
  );
  expect(replies.at(-1)).toBe('(error) ERR EXEC without MULTI');
});
