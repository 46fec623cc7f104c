import { describe, expect, test } from 'vitest';
import { createLab } from '../support/engine.js';

const BUDGET = /limit of 200000000 steps/;
const MEMORY = /limit of 256 MB/;
// Source that fails at its first byte is paid for whole, so this spends 97% of the budget in no time.
const SPENT = "local junk = string.rep('?', 1e6) for i = 1, 97 do loadstring(junk, 'name') end";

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
  expect(() => lab.call('EVAL', error === BUDGET ? `${SPENT} ${script}` : script, 0)).toThrow(error);
  expect(lab.call('EVAL', "return redis.call('GET', 'kept')", 0)).toBe('whole');
  lab.close();
});

test.each([
  "cjson.decode(string.rep('[', 1e4))",
  'local t = {} t.t = t cjson.encode(t)',
  "cmsgpack.unpack(string.rep('\\145', 1e4))",
  "string.find(string.rep('a', 1e4), string.rep('a?', 1e4))",
])('an error handler that repeats %s, under the deepest callbacks, leaves the lab whole', async (deep) => {
  const lab = await createLab();
  lab.call('SET', 'kept', 'whole');
  const script = `local function fail() ${deep} end
    local function nest(levels)
      if levels == 0 then return xpcall(fail, fail) end
      string.gsub('a', 'a', function() nest(levels - 1) end)
    end
    nest(0) nest(190)
    return cjson.encode(cjson.decode(string.rep('[', 1000) .. '1' .. string.rep(']', 1000))):len()`;
  expect(lab.call('EVAL', script, 0)).toBe(2001);
  expect(lab.call('GET', 'kept')).toBe('whole');
});

describe('a Lua script pays for', () => {
  // What is left of the budget is enough for each loop below, if its body is only a few steps.
  const SET_UP = `${SPENT} local s, t = string.rep('1', 1e6), {} for i = 1, 1e5 do t[i] = '' end`;
  const loop = async (body) => (await createLab()).call('EVAL', `${SET_UP} for i = 1, 100 do ${body} end`, 0);

  test('little where there is little to do', async () => {
    expect(await loop("s:find('1', 1, true) s:sub(i, i) next(t) local _ = s < '2', #s, #t")).toBeNull();
  });

  test.each([
    "s:find('2', 1, true)",
    "s:sub(1, 2000):find(s:sub(1, 1000) .. '2', 1, true)",
    "('x'):find(s)",
    "s:find('^1*')",
    "s:find('^%b12')",
    "('x'):find('[' .. s:sub(1, 2e5) .. ']')",
    "s:sub(1, 999):gsub('(x?)', ('%1'):rep(99))",
    "string.rep('1', 1e6)",
    "local _ = s .. 'x'",
    'local _ = s < s',
    'local _ = s + 1',
    'tonumber(s, 16)',
    "for j = 1, 300 do string.format('%f', 1e308) end",
    'table.concat(t)',
    'table.maxn(t)',
    'table.foreachi(t, getmetatable)',
    'for j = 1, 10 do unpack(t, 1, 7000) end',
    'collectgarbage()',
    "loadstring(s, 'name')",
    "struct.size((' '):rep(1e5))",
    'pcall(cjson.encode, {s, type})',
    "redis.call('EXISTS', s)",
    "redis.call('SETRANGE', 'long', 1e7, 1) redis.call('UNLINK', 'long')",
    "for j = 1, 20 do redis.call('INFO') end",
  ])('%s', async (body) => {
    await expect(loop(body)).rejects.toThrow(BUDGET);
  });

  test('the status lines of its reply', async () => {
    const lab = await createLab();
    const script = `${SET_UP} local reply = {} for i = 1, 50 do reply[i] = {ok = s} end return reply`;
    expect(() => lab.call('EVAL', script, 0)).toThrow(BUDGET);
  });
});

test.each([
  ['a string', "string.rep('ab', 2^31 - 1)"],
  [
    'a command',
    "local s, t = string.rep('x', 1e6), {} for i = 1, 7000 do t[i] = s end redis.call('RPUSH', 'l', unpack(t))",
  ],
  [
    'the stack of a coroutine',
    `unpack({}, 1, 7500) collectgarbage('stop')
    local co, none, kept, n = coroutine.create(function() end), {}, {unpack({}, 1, 999)}, 0
    for _, size in ipairs({1e7, 1e6, 1e5, 1e4}) do
      while pcall(function() kept[n + 1] = string.rep('a', size + n) n = n + 1 end) do end
    end
    coroutine.resume(co, unpack(none, 1, 7000))`,
  ],
])("%s that does not fit Lua's memory is refused", async (_, script) => {
  const lab = await createLab();
  expect(() => lab.call('EVAL', script, 0)).toThrow(MEMORY);
  expect(lab.call('EVAL', "return redis.call('DBSIZE')", 0)).toBe(0);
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
