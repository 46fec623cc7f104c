import { describe, expect, test } from 'vitest';
import { completions, findCommand, keyPattern, syntaxHint } from '../../web/core/assist/index.ts';

const docs = [
  ['SET', 'key value [NX|XX] [GET] [EX seconds|PX milliseconds|KEEPTTL]'],
  ['SETEX', 'key seconds value'],
  ['HSET', 'key field value [field value ...]'],
  ['ZADD', 'key [NX|XX] [CH] score member [score member ...]'],
  [
    'XADD',
    'key [NOMKSTREAM] [<MAXLEN|MINID> [=|~] threshold [LIMIT count]] <*|id> field value [field value ...]',
  ],
  ['LMOVE', 'source destination <LEFT|RIGHT> <LEFT|RIGHT>'],
  ['SORT', 'key [GET pattern ...] [ALPHA]'],
  ['OBJECT ENCODING', 'key'],
  ['OBJECT FREQ', 'key'],
  [':repeat', 'count command [argument ...]'],
  [':advance', 'duration'],
].map(([name, rest]) => ({
  name,
  syntax: `${name} ${rest}`,
  group: name[0] === ':' ? 'directive' : 'string',
}));

describe('syntaxHint', () => {
  test.each([
    ['set', 'key value [NX|XX] [GET] [EX seconds|PX milliseconds|KEEPTTL]'],
    ['SET "a b" \'c d\' ex', 'seconds [NX|XX] [GET]'],
    ['SET k v EX 5 NX ', '[GET]'],
    ['SET k nx', '[NX|XX] [GET] [EX seconds|PX milliseconds|KEEPTTL]'],
    ['SET k v NX XX', ''],
    ['HSET h a 1 b', 'value [field value ...]'],
    ['ZADD z CH', '[NX|XX] score member [score member ...]'],
    ['ZADD z 1', 'member [score member ...]'],
    ['XADD s MAXLEN ~ 5 *', 'field value [field value ...]'],
    ['SORT l GET #', '[GET pattern ...] [ALPHA]'],
    ['object', '<ENCODING|FREQ>'],
    ['object freq', 'key'],
    ['3 SETEX k', 'seconds value'],
    [':repeat', 'count command [argument ...]'],
    [':repeat 5', 'command [argument ...]'],
    [':REPEAT 5 setex', 'key seconds value'],
    ['127.0.0.1:6379> SETEX k 1', 'value'],
    ['SETEX k # later', ''],
    ['NOSUCH', ''],
    ['', ''],
  ])('%j is followed by %j', (line, hint) => expect(syntaxHint(line, docs)).toBe(hint));
});

describe('completions', () => {
  test.each([
    ['se', ['SET', 'SETEX'], false],
    [':a', [':advance'], false],
    [':repeat 5 :', [], false],
    [':repeat 5 h', ['HSET'], false],
    ['ob', ['OBJECT'], false],
    ['object e', ['ENCODING'], false],
    ['object encoding ', [], true],
    ['SET k ', [], false],
    ['SET k v px 1 ', ['NX', 'XX', 'GET'], false],
    ['XADD s MAXLEN ', ['=', '~'], false],
    ['LMOVE a ', [], true],
    ['LMOVE a b l', ['LEFT'], false],
    ['help @d', ['@directive'], false],
    ['# se', [], false],
    ['SET k v # ', [], false],
  ])('%j offers %j, and keys: %j', (line, words, wantsKey) => {
    const found = completions(line, docs);
    expect([found.words.map(({ text }) => text), found.wantsKey]).toEqual([words, wantsKey]);
  });

  test('a half-typed quoted key is replaced from its quote', () => {
    expect(completions('SET "my \\"k\\x41 ', docs)).toMatchObject({
      start: 4,
      prefix: 'my "kA ',
      wantsKey: true,
    });
  });

  test('a prefix is matched as it is, not as a glob', () => {
    expect(keyPattern('a*[b]?\\')).toBe('a\\*\\[b\\]\\?\\\\*');
  });
});

test.each([
  ['  hset h', 'HSET'],
  ['Object Freq k', 'OBJECT FREQ'],
  [':repeat 9', ':repeat'],
  [':repeat 9 ZADD z', 'ZADD'],
  ['worker> 2 set', 'SET'],
  ['object', undefined],
  ['# SET', undefined],
])('findCommand(%j) is %s', (line, name) => expect(findCommand(line, docs)?.name).toBe(name));
