import { test } from 'vitest';
import { expectSameConversation } from '../support/conversation.js';

test('keys and sets that move are announced as in Redis', () =>
  expectSameConversation(`
    a> CONFIG SET notify-keyspace-events EAnocm
    events> PSUBSCRIBE *
    a> SADD from 1 2 3
    a> SADD to 2
    a> SMOVE from to 2
    a> SMOVE from from 1
    a> SMOVE from new 1
    a> SMOVE from to 3
    a> SINTERSTORE new to absent
    a> SPOP to 5
    a> SET text 1 EX 100
    a> SADD set 1
    a> SORT set BY w* GET h*->f STORE list
    a> SUNIONSTORE list set
    a> COPY text list REPLACE
    a> COPY absent list
    a> OBJECT ENCODING absent
    a> TYPE absent
    a> RENAME text text
    a> RENAME text set
    a> RENAMENX set text
    a> MOVE text 1
    a> COPY list list DB 1
    a> SORT absent STORE list`));

test('a list that arrives under another name wakes those who wait for it', () =>
  expectSameConversation(`
    a> RPUSH source 3 2 1
    waiter> BLPOP target 0
    a> COPY source target
    a> DEL target
    waiter> BLPOP target 0
    a> SORT source STORE target
    a> DEL target
    waiter> BLPOP target 0
    a> RENAME source target
    waiter> SELECT 1
    waiter> BLPOP target 0
    a> MOVE target 1`));

test('an expired key is neither renamed nor in the way', () =>
  expectSameConversation(`
    a> DEBUG SET-ACTIVE-EXPIRE 0
    a> CONFIG SET notify-keyspace-events EAnoc
    events> PSUBSCRIBE *
    a> SET gone1 x PX 1
    a> SET gone2 x PX 1
    a> SET gone3 x PX 1
    a> SET gone4 x PX 1
    a> SET here x
    wait 5
    a> RENAME gone1 other
    a> MOVE gone2 1
    a> COPY here gone3
    a> RENAMENX here gone4
    a> TTL gone4`));

test.each([
  'KEYS *',
  'KEYS gone',
  'SCAN 0',
  'SCAN 0 MATCH other',
  'SCAN 0 TYPE list',
  'SCAN 0 TYPE string',
  'RANDOMKEY',
  'EXISTS gone',
  'DEL gone',
  'OBJECT ENCODING gone',
  'MEMORY USAGE gone',
])('%s frees an expired key only if it does in Redis', (command) =>
  expectSameConversation(`
    a> DEBUG SET-ACTIVE-EXPIRE 0
    a> SET gone x PX 1
    wait 5
    a> ${command}
    a> DBSIZE`),
);

test('SORT looks up every weight before it refuses a bad one', () =>
  expectSameConversation(`
    a> RPUSH list 1 2 3
    a> SET w1 text
    a> CONFIG SET notify-keyspace-events Em
    events> PSUBSCRIBE *
    a> SORT list BY w*`));
