import { describe, expect, test } from 'vitest';
import { repliesOf, stepsOf } from '../support/engine.js';

describe.each([
  ['listpackex', 512, -2],
  ['hashtable', 0, 0],
])('in a %s', (_, entries, lastTtl) => {
  const repliesAfter = (script) =>
    repliesOf(`CONFIG SET hash-max-listpack-entries ${entries}
      HSET h a 1 b 2
      HPEXPIRE h 1050 FIELDS 1 a
      HPEXPIRE h 5000 FIELDS 1 b
      ${script}`).slice(4);

  test('a field can be read in the millisecond of its deadline, and not after', () => {
    expect(
      repliesAfter(`:advance 1050ms
        HGET h a
        HPTTL h FIELDS 1 a
        :advance 1ms
        HLEN h
        HGET h a
        HLEN h`),
    ).toEqual(['"1"', `1) (integer) ${lastTtl}`, '(integer) 2', '(nil)', '(integer) 1']);
  });

  test('the background cycle frees fields, and the key with its last one, also under a new name', () => {
    expect(
      repliesAfter(`:advance 2s
        HLEN h
        RENAME h renamed
        COPY renamed copy
        :advance 4s
        DBSIZE`),
    ).toEqual(['(integer) 1', 'OK', '(integer) 1', '(integer) 0']);
  });
});

test('a conversion is announced with its cause', () => {
  const conversionsOf = (script) => stepsOf(script).at(-1).conversions;
  expect(conversionsOf(':repeat 512 HSET h f$i v\nHSET h last v')).toMatchObject([
    { from: 'listpack', to: 'hashtable', setting: 'hash-max-listpack-entries', limit: 512, actual: 513 },
  ]);
  expect(conversionsOf(`HSET h f v\nHSETEX h EX 9 FIELDS 1 f ${'x'.repeat(65)}`)).toMatchObject([
    { from: 'listpack', to: 'hashtable', setting: 'hash-max-listpack-value', limit: 64, actual: 65 },
  ]);
  expect(conversionsOf('HSET h f v\nHEXPIRE h 9 FIELDS 1 f')).toMatchObject([
    { from: 'listpack', to: 'listpackex' },
  ]);
});
