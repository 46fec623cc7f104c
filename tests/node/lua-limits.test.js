import { expect, test } from 'vitest';
import { createLab } from '../support/engine.js';

const BUDGET = /limit of 200000000 instructions/;
const MEMORY = /limit of 256 MB/;

test.each([
  ['an endless loop inside pcall', 'while true do pcall(function() while true do end end) end', BUDGET],
  ['an endless error handler', 'local function f() while true do end end xpcall(f, f)', BUDGET],
  [
    'endless coroutines',
    'local function f() while true do coroutine.resume(coroutine.create(f)) end end f()',
    BUDGET,
  ],
  [
    'a pattern that backtracks',
    "return string.find(string.rep('a', 300), string.rep('a*', 30) .. 'b')",
    BUDGET,
  ],
  [
    'a pattern that recurses',
    "return string.find(string.rep('a', 1e5), string.rep('a?', 1e5))",
    /too complex/,
  ],
  ['endless errors', 'while true do pcall(error) end', BUDGET],
  ['endless failing commands', "while true do redis.pcall('INCR', 'kept') redis.pcall('nosuch') end", BUDGET],
  ['endless inserts at the front', 'local t = {} while true do table.insert(t, 1, 1) end', BUDGET],
  ['an empty string repeated', "while true do string.rep('', 2^31 - 1) end", BUDGET],
  ['a reply that doubles at each level', 'local t = {} t[1] = t t[2] = t return t', BUDGET],
  ['a string that doubles', "local s = 'x' while true do s = s .. s end", MEMORY],
  [
    'MessagePack that doubles',
    "local t = {string.rep('x', 1e6)} for i = 1, 12 do t = {t, t} end return cmsgpack.pack(t)",
    MEMORY,
  ],
  ['deep MessagePack', "return cmsgpack.unpack(string.rep('\\145', 1e5))", /stack overflow/],
  ['deep JSON', "cjson.decode_max_depth(1e9) return cjson.decode(string.rep('[', 1e5))", /too many nested/],
  ['deep syntax', `return ${'('.repeat(1e4)}`, /too many syntax levels/],
  [
    'deep callbacks',
    "local function f() return string.gsub('a', 'a', f) .. '' end return f()",
    /stack overflow/,
  ],
])('%s ends in an error, and the lab goes on', async (_, script, error) => {
  const lab = await createLab();
  lab.call('SET', 'kept', 'whole');
  expect(() => lab.call('EVAL', script, 0)).toThrow(error);
  expect(lab.call('EVAL', "return redis.call('GET', 'kept')", 0)).toBe('whole');
  lab.close();
});

test('a table that contains itself ends in an error, 1,000 levels down', async () => {
  const reply = (await createLab()).call('EVAL', 'local t = {} t[1] = t return t', 0);
  expect(reply.flat(Infinity).map(String)).toEqual(['ReplyError: ERR reached lua stack limit']);
});

test('a library that never finishes loading is not added', async () => {
  const lab = await createLab();
  const library = "#!lua name=slow\nredis.register_function('f', function() end) while true do end";
  expect(() => lab.call('FUNCTION', 'LOAD', library)).toThrow(BUDGET);
  expect(lab.call('FUNCTION', 'LIST')).toEqual([]);
});

test("a script's step counts the work of its commands", async () => {
  const steps = (await createLab()).run(
    `:repeat 2000 SADD s m$i\nEVAL <<LUA 1 s\nreturn #redis.call('SMEMBERS', KEYS[1])\nLUA`,
  );
  expect(steps[1]).toMatchObject({ text: '(integer) 2000', keys: [{ name: 's' }] });
  expect(steps[1].work).toBeGreaterThanOrEqual(2000);
});
