import { describe, expect, test } from 'vitest';
import { expectSameConversation } from '../support/conversation.js';
import { firstDifference } from '../support/side-by-side.js';

const usage = ['MEMORY', 'USAGE', 'h', 'SAMPLES', 0];
const LENGTHS = [0, 1, 31, 32, 60, 64, 100, 108, 109, 121, 122, 252, 253, 1000, 70_000];

test.each([64, 0])('with hash-max-listpack-value %i, a field weighs what it does in Redis', async (limit) => {
  const commands = LENGTHS.flatMap((nameLength) =>
    LENGTHS.flatMap((valueLength) => {
      const name = 'f'.repeat(nameLength);
      return [
        ['HSET', 'h', name, 'v'.repeat(valueLength)],
        ['HEXPIREAT', 'h', 4e9, 'FIELDS', 1, name],
        ['HPERSIST', 'h', 'FIELDS', 1, name],
        ['DEL', 'h'],
      ].flatMap((command) => [command, usage]);
    }),
  );
  expect(
    await firstDifference([['CONFIG', 'SET', 'hash-max-listpack-value', limit], ...commands]),
  ).toBeNull();
});

// The sizes are ones at which no rehash is under way: where one ends depends on the table's seed.
test('a growing hash weighs what it does in Redis', async () => {
  const commands = Array.from({ length: 4000 }, (_, index) => [
    ['HSET', 'h', `f${index}`, `v${index}`],
    ...(index % 7 === 0 && index > 300 ? [['HEXPIREAT', 'h', 4e9, 'FIELDS', 1, `f${index}`]] : []),
    ...(index < 1024 || index === 2000 || index === 3999 ? [usage] : []),
  ]);
  expect(await firstDifference(commands.flat())).toBeNull();
});

describe.each([512, 0])('with hash-max-listpack-entries %i', (entries) => {
  const opening = `
    a> CONFIG SET hash-max-listpack-entries ${entries} notify-keyspace-events EAnoc
    a> DEBUG SET-ACTIVE-EXPIRE 0
    events> PSUBSCRIBE *`;

  test('each command frees, hides or still sees an expired field as in Redis', () =>
    expectSameConversation(`${opening}
      a> HSET h a 1 b 1 c 1 d 1 e 1 f 1 g 1 i 1 j 1 k 1 l 1 m 1 n 1 o 1 p 1 q 1 r 1 s 1 t 1 stays 1
      a> HPEXPIRE h 1 FIELDS 19 a b c d e f g i j k l m n o p q r s t
      wait 5
      a> HLEN h
      a> HGETALL h
      a> HSCAN h 0 COUNT 100
      a> HGET h a
      a> HEXISTS h b
      a> HSTRLEN h c
      a> HMGET h d e stays
      a> HTTL h FIELDS 1 f
      a> HPERSIST h FIELDS 1 f
      a> HEXPIRE h 100 FIELDS 1 g
      a> HDEL h i g
      a> HSET h j 5
      a> HSETNX h k 5
      a> HINCRBY h l 5
      a> HINCRBYFLOAT h m 0.5
      a> HGETDEL h FIELDS 2 n m
      a> HGETEX h EX 100 FIELDS 2 o l
      a> HSETEX h FXX FIELDS 2 p 1 q 1
      a> HSETEX h FNX FIELDS 1 q 1
      a> HSETEX h KEEPTTL FIELDS 1 r 2
      a> HGET h r
      a> RPUSH names h
      a> SORT names BY nosort GET *->s
      a> COPY h copy
      a> HLEN copy
      a> HRANDFIELD h 0
      a> HLEN h`));

  test('a key goes with its last expired field as in Redis', () =>
    expectSameConversation(
      [
        opening,
        ...[
          'HGET h a',
          'HMGET h a b',
          'HINCRBY h a 2',
          'HSETNX h a 2',
          'HRANDFIELD h',
          'HGETDEL h FIELDS 1 a',
          'HGETEX h FIELDS 1 a',
          'HSETEX h FNX FIELDS 1 a 2',
          'HSETEX h FXX FIELDS 1 a 2',
        ].map(
          (command) => `
          a> HSETEX h PX 1 FIELDS 1 a 1
          a> EXPIREAT h 4000000000
          wait 5
          a> WATCH h
          a> ${command}
          a> MULTI
          a> EXEC
          a> EXPIRETIME h
          a> DEL h`,
        ),
      ].join(''),
    ));
});
