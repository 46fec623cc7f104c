import { describe, expect, it } from 'vitest';
import { findSecrets, replaceSecrets } from '../../web/core/secrets.ts';
import { bindings, repliesOf } from '../support/engine.js';

const secretsOf = (script) => findSecrets(bindings, script);
const hidden = (script) => replaceSecrets(script, secretsOf(script));
const HASH = 'f52fbd32b2b3b86ff88ef6c490628285f482af15ddcb29541f94bcf526a3f6c7';

describe('a password is found', () => {
  // § marks its place.
  it.each([
    ['AUTH §', 'AUTH'],
    ['auth ann §', 'AUTH'],
    ['"Auth" ann "§" # log in', 'AUTH'],
    ["127.0.0.1:6379[2]> AUTH '§'\nOK", 'AUTH'],
    ['redis 127.0.0.1:6379> AUTH §', 'AUTH'],
    ['>AUTH §', 'AUTH'],
    ['> PING\nPONG\nAUTH §', 'AUTH'],
    ['\uFEFF3 AUTH\u00a0§\r\n', 'AUTH'],
    [':repeat 2 AUTH §', 'AUTH'],
    [':repeat x AUTH §', 'AUTH'],
    ['AUTH <<END\n§\nEND', 'AUTH'],
    ['SET notes <<END\nAUTH §\nEND', 'AUTH'],
    ['AUTH "§', 'AUTH'],
    ['# AUTH §', 'AUTH'],
    ['#auth ann §', 'AUTH'],
    ['// AUTH §', 'AUTH'],
    ['GET k # AUTH §', 'AUTH'],
    ["# don't forget to run `AUTH §` before it's too late", 'AUTH'],
    ['HELLO 3 SETNAME auth AUTH ann §', 'HELLO AUTH'],
    ['CONFIG SET maxmemory 1mb RequirePass §', 'CONFIG SET requirepass'],
    ['config set masterauth § maxmemory "1mb', 'CONFIG SET masterauth'],
    ['CONFIG SET primaryauth §', 'CONFIG SET primaryauth'],
    ['CONFIG SET tls-key-file-pass §', 'CONFIG SET tls-key-file-pass'],
    ['CONFIG SET tls-client-key-file-pass §', 'CONFIG SET tls-client-key-file-pass'],
    ["EVAL \"redis.call('config', 'set', 'requirepass', '§')\" 0", 'CONFIG SET requirepass'],
    ['> CONFIG GET requirepass\n1) "requirepass"\n2) "§"', 'CONFIG GET'],
    ['> CONFIG GET requirepass\n1# "requirepass" => "§"', 'CONFIG GET'],
    ['ACL SETUSER ann on >§ ~* +@all', 'ACL SETUSER'],
    ['ACL SETUSER ann "<§"', 'ACL SETUSER'],
    ['ACL SETUSER ann >"§"', 'ACL SETUSER'],
    ['MIGRATE host 6379 auth 0 100 COPY AUTH §', 'MIGRATE AUTH'],
    ['MIGRATE host 6379 "" 0 100 AUTH2 ann § KEYS auth b', 'MIGRATE AUTH2'],
    ['SENTINEL SET primary auth-pass §', 'SENTINEL auth-pass'],
    ['sentinel auth-pass primary §', 'SENTINEL auth-pass'],
    ['SET 😀 "see redis://ann:§@host:6379/0"', 'redis://'],
    ['# rediss://:§@host', 'rediss://'],
    ['$ redis-cli -h host -a § PING', 'redis-cli -a'],
    ["# /usr/bin/valkey-cli --pass '§'", 'redis-cli --pass'],
    ['redis-cli -p 6380 auth §', 'AUTH'],
    ['$ REDISCLI_AUTH=§ redis-cli', 'REDISCLI_AUTH'],
    ['$ redis-server --requirepass §', '--requirepass'],
    ['requirepass §', 'requirepass'],
    ['AUHT §', 'AUTH'],
    ['aut ann §', 'AUTH'],
    ['CONFIG SET requirepas §', 'CONFIG SET'],
    ['CONFIG requirepass §', 'CONFIG SET'],
    ['CONFG SET requirepass=§', 'CONFIG SET'],
    ['ACL SET USER bob >§', 'ACL SETUSER'],
    ['ACL SETUSER bob on § allkeys +get', 'ACL SETUSER'],
    ['HELLO 3 bob §', 'HELLO AUTH'],
  ])('in %j', (pattern, name) => {
    const script = pattern.replace('§', 'пароль2');
    const start = pattern.indexOf('§');
    const line = pattern.slice(0, start).split('\n').length;
    expect(secretsOf(script)).toMatchObject([{ start, end: start + 7, line, value: 'пароль2', name }]);
    expect(hidden(script)).toBe(pattern.replace('§', 'password-1'));
  });

  it('as a hash, whose stand-in is a hash too', () => {
    const standIn = '1'.padStart(64, '0');
    expect(hidden(`ACL SETUSER ann #${HASH} !${HASH}`)).toBe(`ACL SETUSER ann #${standIn} !${standIn}`);
  });

  it('as the hashes that ACL GETUSER printed', () => {
    const printed = (first, second) =>
      `> ACL GETUSER ann\n3) "passwords"\n4) 1) "${first}"\n   2) "${second}"\n5) "commands"`;
    const standIns = ['1', '2'].map((digit) => digit.padStart(64, '0'));
    expect(hidden(printed(HASH, 'b'.repeat(64)))).toBe(printed(...standIns));
  });

  it('wherever else it stands as a whole word, however it is spelled', () => {
    const script = (a, b, c, d) =>
      `> AUTH '${a}'\n> GET k\n"${b}"\n"${c}"\n# It is ${a}.\n# redis://:${d}@host\n> GET xé"1x`;
    expect(hidden(script('é"1', 'é\\"1', '\\xc3\\xa9\\"1', '%C3%A9%221'))).toBe(
      script(...Array(4).fill('password-1')),
    );
  });

  it('but not inside a name, if it is an ordinary word', () => {
    const rest = '\nEVAL "return redis.call(\'PING\')" 0\nGET redis:1';
    expect(hidden(`AUTH redis${rest}`)).toBe(`AUTH password-1${rest}`);
  });
});

it.each([
  'SET auth token',
  'HSET settings AUTH basic',
  'RPUSH words hello big auth a b',
  'CONFIG SET requirepass ""',
  'CONFIG GET requirepass masterauth',
  '# AUTH is needed before any other command',
  '# this needs no auth at all',
  'SET url redis://host:6379/0',
  'SET url https://example.com:8080/@ann',
  '$ ls -a folder',
])('there is no password in %j', (script) => expect(secretsOf(script)).toEqual([]));

describe('with stand-ins', () => {
  const script = 'CONFIG SET requirepass "a b"\n:client ann\nAUTH password-1\nAUTH \'a b\'\nDBSIZE';

  it('a script logs in as it did', () => {
    const replaced = replaceSecrets(
      script,
      secretsOf(script).filter(({ value }) => value === 'a b'),
    );
    expect(replaced).not.toContain('a b');
    expect(repliesOf(replaced)).toEqual(['OK', expect.stringContaining('WRONGPASS'), 'OK', '(integer) 0']);
  });

  it('several scripts agree', () => {
    const standIns = new Map();
    const replaced = ['AUTH one', 'AUTH two\nAUTH one'].map((text) =>
      replaceSecrets(text, secretsOf(text), standIns),
    );
    expect(replaced).toEqual(['AUTH password-1', 'AUTH password-2\nAUTH password-1']);
  });
});

describe("a password in a program's text is hidden", () => {
  it.each([
    "await redis.auth('§');",
    'await redis.auth(user, "§");',
    "await redis.call('AUTH', `§`); // §",
    "await redis.config(\n  'SET',\n  'requirepass',\n  '§',\n);",
    "await redis.pipeline([['get', 'k'], ['auth', 'ann', '§']]).exec();",
    "await redis.multi().get('k').acl('SETUSER', 'ann', 'on', '>§').exec();",
    "connect('ann', { password: '§', db: 1 });",
    "const url = 'redis://ann:§@localhost';",
  ])('%j', (statement) => {
    const program = (password) =>
      `export default async function () {\n${statement.replaceAll('§', password)}\n}`;
    expect(hidden(program('hunter22'))).toBe(program('password-1'));
  });

  it('and named by its own line', () => {
    expect(secretsOf("export default () => {\n  a.get('k').get('l');\n  a.auth('pw');\n}")).toMatchObject([
      { line: 3, value: 'pw' },
    ]);
  });
});
