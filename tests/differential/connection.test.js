import { expect, test } from 'vitest';
import { expectSameConversation } from '../support/conversation.js';
import { repliesOf } from '../support/engine.js';

const SHARED_FIELDS =
  /\b(name|flags|db|sub|psub|ssub|multi|watch|cmd|user|redir|resp|lib-name|lib-ver)=[^ ]*/g;

/** Leaves out ids, ports, times, modules and buffers, the engine's own first client and the real server's bystander. */
function blur(line) {
  if (line.includes(' laddr=')) {
    const clients = line.split('\\n').filter((client) => !/"id=1 |cmd=slowlog\|len/.test(client));
    return clients.map((client) => client.match(SHARED_FIELDS)?.join(' ')).join('\n');
  }
  return line
    .replace(/\$"id" :"\d+"(.*\$"modules").*/, '$1')
    .replace(/\d+\.\d{6} \[(\d+) 127\.0\.0\.1:\d+\]/, '[$1]');
}

const converse = (script) => expectSameConversation(script, blur);

test('HELLO switches the protocol, also inside a transaction', () =>
  converse(`
    a> HELLO
    a> HELLO 3 SETNAME first AUTH default anything SETNAME second
    a> GET k
    a> HELLO
    a> CLIENT GETNAME
    a> HELLO 2 SETNAME third AUTH nobody x
    a> CLIENT GETNAME
    a> MULTI
    a> GET k
    a> HELLO 2
    a> GET k
    a> EXEC`));

test('requirepass holds for new and reset connections', () =>
  converse(`
    a> CONFIG SET requirepass secret
    a> GET k
    a> RESET
    a> GET k
    a> GET
    a> NOPE
    a> MULTI
    a> EXEC
    a> HELLO 3
    a> HELLO 4
    a> AUTH wrong
    a> AUTH other secret
    a> HELLO 3 AUTH default wrong
    a> AUTH secret
    a> AUTH wrong
    a> GET k
    a> RESET
    a> HELLO 3 AUTH default secret
    b> GET k
    a> CONFIG SET requirepass ""
    b> GET k
    b> HELLO 3`));

test('CLIENT LIST shows the state of each, and RESET clears it', () =>
  converse(`
    a> CLIENT SETNAME worker
    a> CLIENT SETINFO lib-name some-library
    a> CLIENT SETINFO LIB-VER 1.2
    a> CLIENT NO-TOUCH on
    a> CLIENT NO-EVICT on
    a> HELLO 3
    a> SELECT 2
    a> WATCH k k other
    a> SUBSCRIBE one two
    a> CLIENT INFO
    a> MULTI
    a> PING
    b> BZPOPMIN z 0
    c> SSUBSCRIBE shard
    d> NOPE
    e> CLIENT LIST
    e> CLIENT LIST TYPE pubsub
    e> CLIENT LIST TYPE normal
    e> CLIENT LIST ID $c $b 99999
    e> SELECT 2
    e> SET k 1
    e> CLIENT LIST ID $a
    a> RESET
    a> CLIENT INFO`));

test('CLIENT KILL', () =>
  converse(`
    a> SUBSCRIBE c
    b> BZPOPMIN z 0
    c> PING
    d> CLIENT KILL TYPE pubsub USER default
    d> PUBLISH c m
    d> CLIENT KILL ID $b TYPE replica
    d> CLIENT KILL ID $b MAXAGE 1000
    d> CLIENT KILL ID $b
    d> ZADD z 1 m
    d> ZCARD z
    d> CLIENT KILL ID $d
    d> CLIENT KILL ID $d SKIPME no`));

test('CLIENT UNBLOCK, after which the waiting requests run', () =>
  converse(`
    a> BZPOPMIN z 0
    a> PING behind
    b> CLIENT UNBLOCK $a
    b> CLIENT UNBLOCK $a
    a> BZPOPMIN z 100
    b> CLIENT UNBLOCK $a error
    b> ZADD z 1 m`));

test('CLIENT PAUSE WRITE holds writes back in order, until UNPAUSE', () =>
  converse(`
    c> MULTI
    c> INCR n
    a> CLIENT PAUSE 100000 WRITE
    b> GET n
    b> INCR n
    b> GET n
    c> EXEC
    d> PUBLISH channel m
    a> CLIENT UNBLOCK $b
    a> CLIENT PAUSE 1 WRITE
    wait 150
    a> CLIENT UNPAUSE
    a> GET n`));

test('CLIENT PAUSE holds all until its time is up, and active expiry too', () => {
  expect(
    repliesOf('SET k v PX 10\nCLIENT PAUSE 1000 WRITE\n:advance 900ms\nDBSIZE\n:advance 1s\nDBSIZE'),
  ).toEqual(['OK', 'OK', '(integer) 1', '(integer) 0']);
  expect(repliesOf('CLIENT PAUSE 1500\nTIME')[1]).toBe('1) "1767225601"\n2) "500000"');
});

test('CLIENT REPLY', () =>
  converse(`
    a> CLIENT REPLY SKIP
    a> INCR n
    a> INCR n
    a> CLIENT REPLY SKIP
    a> CLIENT REPLY SKIP
    a> NOPE
    a> INCR n
    a> CLIENT REPLY OFF
    a> INCR n
    a> CLIENT REPLY SKIP
    a> INCR n
    a> INCR n
    a> CLIENT REPLY ON
    a> CLIENT REPLY SKIP
    a> RESET
    a> GET n`));

test('CLIENT NO-TOUCH leaves the idle time to TOUCH', () => {
  const script =
    'SET k v\n:advance 9s\nCLIENT NO-TOUCH ON\nGET k\nOBJECT IDLETIME k\nTOUCH k\nOBJECT IDLETIME k';
  expect(repliesOf(script).slice(3)).toEqual(['(integer) 9', '(integer) 1', '(integer) 0']);
});

test('MONITOR shows what runs, without passwords or administration', () =>
  converse(`
    a> PING
    b> PING
    m> MONITOR
    m> MONITOR
    a> SET "a b" "\\x00\\n\\"\\\\\\xff\\a\\x7f"
    a> SELECT 1
    a> NOPE
    a> CONFIG GET hz
    a> MULTI
    a> INCR n
    a> SADD n m
    a> EXEC
    a> AUTH default password
    a> HELLO 2 SETNAME auth AUTH default password
    b> BZPOPMIN z 0
    a> SELECT 0
    a> ZADD z 1 m
    m> PING
    m> GET k
    m> PUBLISH c m
    m> RESET
    a> PING`));

test('a request from a web page is cut off before its body', () =>
  converse(`
    a> POST / HTTP/1.1
    b> Host: example.org
    c> QUIT now`));
