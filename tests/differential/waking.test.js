import { test } from 'vitest';
import { expectSameConversation } from '../support/conversation.js';

test('a value that replaces one of another type wakes nobody, as in Redis, and a new key does', () =>
  expectSameConversation(`
    a> RPUSH list 1
    a> ZADD zset 1 m
    b> BLPOP wanted-list 0
    c> BZPOPMIN wanted-zset 0
    a> MSET wanted-list text wanted-zset text
    a> SORT list STORE wanted-list
    a> ZUNIONSTORE wanted-zset 1 zset
    a> RPUSH wanted-list 2
    a> COPY list wanted-list REPLACE
    a> RENAME zset wanted-zset`));
