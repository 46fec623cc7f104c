// For every command: a use of it, and what the letters of its complexity then stand for.
//
// %r is the reply to the line before.
// %n is the size of the data and %h half of it. «…» is repeated %m times, once in one pass and %n times in
// another, with %i counting from 1. The command under test is the last; '; ' separates lines. After '=>' come
// the sizes, in terms of n and m ('any' for one that depends on the catalogue), then perhaps a mark:
//   fails    its only answer here is an error
//   at-most  the documented class is a bound that this use stays well below
import { createHash } from 'node:crypto';

const sameFor = (names, rest) => names.split(' ').map((name) => `${name} ${rest}`);

const STREAM = ':repeat %n XADD k $i-0 f v; XGROUP CREATE k g 0';
const LIBRARY = `"#!lua name=l%i\\nredis.register_function('f%i', function(k) return redis.call('HKEYS', k[1]) end)"`;
const READ_ONLY_LIBRARY = `"#!lua name=r\\nredis.register_function{function_name='r', callback=function(k) return redis.call('HKEYS', k[1]) end, flags={'no-writes'}}"`;
const READ_ALL = `"return redis.call('HKEYS', KEYS[1])"`;
const READ_ALL_SHA = createHash('sha1').update(READ_ALL.slice(1, -1)).digest('hex');

/** By the script that makes the data. */
export const TABLE = {
  ':nodes 2; :repeat %n SET k$i v': ['MIGRATE 127.0.0.1 6380 "" 0 5 KEYS «k%i» => N=m'],
  ':cluster; :repeat %n SET {a}$i v': [
    'CLUSTER COUNTKEYSINSLOT 15495',
    'CLUSTER GETKEYSINSLOT 15495 %n => N=n',
    'CLUSTER KEYSLOT "«0123456789abcdef0123456789abcde»" => N=32*m-1 at-most',
  ],
  ':repeat %n SET k$i $i; SET k 1': [
    ...sameFor('GET STRLEN GETDEL GETEX DELEX INCR DECR INCREX TYPE PERSIST WATCH', 'k'),
    ...sameFor('TTL PTTL EXPIRETIME PEXPIRETIME', 'k'),
    ...sameFor('SET SETNX GETSET INCRBY DECRBY INCRBYFLOAT EXPIRE PEXPIRE MOVE', 'k 5'),
    ...sameFor('EXPIREAT PEXPIREAT', 'k 9999999999999'),
    ...sameFor('SETEX PSETEX', 'k 5 v'),
    ...sameFor('MGET EXISTS TOUCH DEL UNLINK', '«k%i» => N=m'),
    'WATCH «k%i» => N=m',
    ...sameFor('MSET MSETNX', '«new%i v» => N=m'),
    'MSETEX %m «new%i v» EX 5 => N=m',
    'KEYS none* => N=n+1',
    ...sameFor('FLUSHDB FLUSHALL', '=> N=n+1'),
    ...['SCAN 0', 'RANDOMKEY', 'DBSIZE', 'WATCH k; UNWATCH', 'MULTI', 'INFO', 'MEMORY STATS', 'MEMORY PURGE'],
    'WATCH «k%i»; :client other; SWAPDB 0 1 => N=m',
    'SAVE => N=n+1',
    'SHUTDOWN => fails',
    ...['BGSAVE', 'BGREWRITEAOF', 'LASTSAVE', 'ROLE', 'WAIT 0 0', 'WAITAOF 0 0 0'],
    ...['INFO', 'MYID', 'MYSHARDID', 'NODES', 'SLOTS', 'SHARDS', 'SETSLOT 1 STABLE', 'HELP'].map(
      (rest) => `:cluster; CLUSTER ${rest}`,
    ),
    ...['REPLICAS a', 'SLAVES a', 'COUNT-FAILURE-REPORTS a', 'FAILOVER'].map(
      (rest) => `:cluster; CLUSTER ${rest} => fails`,
    ),
    'MULTI; :repeat %n GET k$i; EXEC => N=n',
    'MULTI; :repeat %n GET k$i; DISCARD => N=n',
    ...['PING', 'ECHO a', 'SELECT 1', 'HELLO 3', 'RESET', 'TIME', 'MONITOR', 'COMMAND COUNT', '1 QUIT'],
    ...[
      'ID',
      'GETNAME',
      'SETNAME a',
      'SETINFO lib-name a',
      'NO-TOUCH ON',
      'NO-EVICT ON',
      'REPLY ON',
      'INFO',
      'PAUSE 0',
      'TRACKING ON',
      'TRACKING ON OPTIN; CLIENT CACHING YES',
      'GETREDIR',
      'TRACKINGINFO',
    ].map((rest) => `CLIENT ${rest}`),
    ...['LATEST', 'HISTORY a', 'DOCTOR', 'RESET'].map((rest) => `LATENCY ${rest}`),
    ...['RESET', 'START METRICS 1 CPU', 'STOP'].map((rest) => `HOTKEYS ${rest}`),
    ...['ACL WHOAMI', 'ACL CAT', 'ACL CAT hash', 'ACL GENPASS', 'ACL DRYRUN default GET k'],
    ...['DEBUG SET-ACTIVE-EXPIRE 1', 'DEBUG SLEEP 0', 'DEBUG LOG a', 'CONFIG RESETSTAT'],
    ...[
      'AUTH a',
      'MODULE LOAD a',
      'MODULE LOADEX a',
      'MODULE UNLOAD a',
      'LATENCY GRAPH a',
      'CONFIG REWRITE',
      'ACL LOAD',
      'ACL SAVE',
      'DEBUG NONSENSE',
      'OBJECT FREQ k',
      'SCRIPT KILL',
      'FUNCTION KILL',
      'ASKING',
      'READONLY',
      'READWRITE',
    ].map((line) => `${line} => fails`),
    ...sameFor(
      'XGROUP XINFO OBJECT PUBSUB SCRIPT FUNCTION CLIENT COMMAND CONFIG DEBUG MEMORY SLOWLOG ACL LATENCY HOTKEYS MODULE',
      'HELP',
    ),
  ],

  '': [
    ...['COMMAND', 'COMMAND LIST'].map((line) => `${line} => N=any`),
    ...['INFO', 'DOCS'].map((name) => `COMMAND ${name} «get» => N=any`),
    ...['GETKEYS', 'GETKEYSANDFLAGS'].map((name) => `COMMAND ${name} MGET «k%i» => N=m+1`),
    'CONFIG GET «none%i» => N=m at-most',
    'CONFIG SET slowlog-max-len 5 => N=1',
    'MODULE LIST => N=0',
    'PING; LATENCY HISTOGRAM «ping» => N=m',
    'HOTKEYS START METRICS 1 NET COUNT 1; GET k; HOTKEYS GET => K=1',
    'ACL SETUSER ann «~k%i» => N=m',
    'ACL SETUSER ann «~k%i»; ACL GETUSER ann => N=m+1',
    'ACL DELUSER «u%i» => N=m',
    ...['LIST', 'USERS'].map((name) => `«ACL SETUSER u%i;» ACL ${name} => N=m+1`),
    ...sameFor('SUBSCRIBE PSUBSCRIBE SSUBSCRIBE UNSUBSCRIBE PUNSUBSCRIBE SUNSUBSCRIBE', '«c%i» => N=m'),
    ...['NUMSUB', 'SHARDNUMSUB'].map((name) => `PUBSUB ${name} «c%i» => N=m`),
    'SUBSCRIBE «c%i»; :client other; PUBSUB CHANNELS => N=m',
    'SSUBSCRIBE «c%i»; :client other; PUBSUB SHARDCHANNELS => N=m',
    'PSUBSCRIBE «c%i»; :client other; PUBSUB NUMPAT',
    'PSUBSCRIBE «c%i»; :client other; PUBLISH c1 a => N=1 M=m',
    '«:client c%i; SUBSCRIBE c;» :client other; PUBLISH c a => N=m M=0',
    '«:client c%i; SSUBSCRIBE c;» :client other; SPUBLISH c a => N=m',
    ...['LIST', 'KILL ID 99999', 'UNPAUSE', 'UNBLOCK 1'].map(
      (rest) => `«:client c%i;» CLIENT ${rest} => N=m+1`,
    ),
    'SCRIPT LOAD "return 1 --«xxxxxxxxxxxxxxx»" => N=10+16*m',
    'SCRIPT EXISTS «a%i» => N=m',
    ':repeat %n SCRIPT LOAD --$i; SCRIPT FLUSH => N=n',
  ],

  // A denial that a script catches is logged all the same.
  [`CONFIG SET acllog-max-len %n; ACL SETUSER default resetkeys; :repeat %n EVAL "redis.pcall('GET', ARGV[1])" 0 k$i`]:
    ['ACL LOG %n => N=n'],

  'CONFIG SET slowlog-log-slower-than 0 slowlog-max-len %n; :repeat %n PING': [
    'SLOWLOG GET %n => N=n',
    'SLOWLOG LEN',
    'SLOWLOG RESET => N=n',
  ],

  ':repeat %n HSET k f$i v': [
    ...['DELETE l1', 'STATS', 'LIST => N=m', 'DUMP => N=m', 'FLUSH => N=m', `LOAD ${READ_ONLY_LIBRARY}`].map(
      (rest) => `«FUNCTION LOAD ${LIBRARY};» FUNCTION ${rest}`,
    ),
    `«FUNCTION LOAD ${LIBRARY};» FUNCTION DUMP; FUNCTION RESTORE %r FLUSH => N=m`,
    ...['FCALL', 'FCALL_RO'].map((name) => `FUNCTION LOAD ${READ_ONLY_LIBRARY}; ${name} r 1 k`),
    ...sameFor('EVAL EVAL_RO', `${READ_ALL} 1 k`),
    ...['EVALSHA', 'EVALSHA_RO'].map((name) => `SCRIPT LOAD ${READ_ALL}; ${name} ${READ_ALL_SHA} 1 k`),
  ],

  'SETRANGE k %n00 x': [
    ...[
      'GETBIT k 5',
      'SETBIT k 5 1',
      'SETRANGE k 5 x',
      'APPEND k x',
      'BITFIELD k SET u8 0 1',
      'BITFIELD_RO k GET u8 0',
    ],
    ...['DIGEST k', 'BITCOUNT k', 'BITPOS k 1', 'BITOP NOT d k', 'GETRANGE k 0 -1', 'SUBSTR k 0 -1'].map(
      (line) => `${line} => N=100*n+1`,
    ),
    'DELEX k IFDEQ 0123456789abcdef => N=100*n+1',
  ],
  'SETRANGE k %n x; SETRANGE other 99 y': ['LCS k other LEN => N=n+1 M=100'],

  ':repeat %n HSET k f$i $i': [
    ...sameFor('HGET HEXISTS HSTRLEN', 'k f%h'),
    ...sameFor('HSETNX HINCRBY HINCRBYFLOAT', 'k f%h 1'),
    ...sameFor('HGETALL HKEYS HVALS DEL DUMP', 'k => N=n'),
    'DUMP k; RESTORE d 0 %r => N=n',
    'DUMP k; RESTORE-ASKING d 0 %r => N=n',
    ...['DEBUG DIGEST => N=n+1', 'DEBUG RELOAD => N=n+1', 'DEBUG DIGEST-VALUE k => N=n'],
    ...[
      'HLEN k',
      'HSCAN k 0',
      'UNLINK k => at-most',
      'RENAME k d',
      'RENAMENX k d',
      'MOVE k 1',
      'COPY k d => N=n',
    ],
    ...['OBJECT ENCODING k', 'OBJECT IDLETIME k', 'OBJECT REFCOUNT k', 'DEBUG OBJECT k'],
    'MEMORY USAGE k => N=5',
    'MEMORY USAGE k SAMPLES 0 => N=n at-most',
    ...['HRANDFIELD k => N=1', 'HRANDFIELD k %h => N=n/2'],
    ...sameFor('HMGET HDEL', 'k «f%i» => N=m'),
    ...sameFor('HSET HMSET', 'k «new%i v» => N=m'),
    ...sameFor('HEXPIRE HPEXPIRE', 'k 100 FIELDS %m «f%i» => N=m'),
    'HEXPIREAT k 9999999999 FIELDS %m «f%i» => N=m',
    'HPEXPIREAT k 9999999999999 FIELDS %m «f%i» => N=m',
    ...sameFor('HTTL HPTTL HEXPIRETIME HPEXPIRETIME HPERSIST HGETDEL HGETEX', 'k FIELDS %m «f%i» => N=m'),
    'HSETEX k EX 5 FIELDS %m «f%i v» => N=m',
  ],

  ':repeat %n RPUSH k $i': [
    ...sameFor('LPUSH RPUSH LPUSHX RPUSHX', 'k «v» => N=m'),
    ...sameFor('LPOP RPOP', 'k => N=1'),
    ...sameFor('LPOP RPOP', 'k %h => N=n/2'),
    ...sameFor('BLPOP BRPOP', '«none%i» k 1 => N=m+1 at-most'),
    ...['LMPOP', 'BLMPOP 1'].map((head) => `${head} 1 k LEFT COUNT %h => N=1 M=n/2`),
    ...['LMOVE k d LEFT RIGHT', 'BLMOVE k d LEFT RIGHT 1', 'RPOPLPUSH k d', 'BRPOPLPUSH k d 1', 'LLEN k'],
    'LINDEX k %h => N=n/2-1',
    'LINDEX k 0 => N=0',
    'LRANGE k 0 -1 => S=0 N=n',
    'LRANGE k %h %h => S=n/2-1 N=1',
    'LPOS k %h => N=n/2',
    'LSET k %h v => N=n',
    'LINSERT k BEFORE %h v => N=n',
    'LREM k 0 %h => N=n M=1',
    'LTRIM k %h -1 => N=n/2',
    ...sameFor('SORT SORT_RO', 'k => N=n M=n'),
  ],

  ':repeat %n SADD k m$i; COPY k other': [
    ...['SCARD k', 'SISMEMBER k m1', 'SSCAN k 0', 'SMOVE k other m1', 'SPOP k', 'SRANDMEMBER k'],
    ...sameFor('SMISMEMBER SREM', 'k «m%i» => N=m'),
    'SADD k «new%i» => N=m',
    'SMEMBERS k => N=n',
    ...sameFor('SPOP SRANDMEMBER', 'k %h => N=n/2'),
    ...['SUNION', 'SDIFF', 'SUNIONSTORE d', 'SDIFFSTORE d'].map((head) => `${head} k other => N=2*n`),
    ...['SINTER', 'SINTERSTORE d', 'SINTERCARD 2'].map((head) => `${head} k other => N=n M=2`),
    'SADD small m1; SINTER k small => N=1 M=2',
  ],

  ':repeat %n ZADD k $i m$i': [
    ...['ZCARD k', 'ZSCORE k m%h', 'ZSCAN k 0', 'ZMSCORE k «m%i» => N=m', 'ZRANDMEMBER k %h => N=n/2'],
    ...['ZADD k «%i new%i» => N=n M=m', 'ZREM k «m%i» => N=n M=m', 'ZINCRBY k 9 m%h => N=n'],
    ...['ZRANK k m%h', 'ZREVRANK k m%h', 'ZCOUNT k 1 %h'].map((line) => `${line} => N=n`),
    ...sameFor(
      'ZRANGE ZREVRANGE ZRANGEBYSCORE ZREVRANGEBYSCORE ZREMRANGEBYRANK ZREMRANGEBYSCORE',
      'k %h %h => N=n M=1',
    ),
    ...sameFor('ZRANGE ZREVRANGE ZREMRANGEBYRANK', 'k 0 -1 => N=n M=n'),
    ...sameFor('ZRANGEBYSCORE ZREMRANGEBYSCORE', 'k -inf +inf => N=n M=n'),
    ...['ZRANGESTORE d k %h %h => N=n M=1', 'ZRANGESTORE d k 0 -1 => N=n M=n'],
    ...sameFor('ZPOPMIN ZPOPMAX', 'k => N=n M=1'),
    ...sameFor('ZPOPMIN ZPOPMAX', 'k %h => N=n M=n/2'),
    ...sameFor('BZPOPMIN BZPOPMAX', 'k 1 => N=n'),
    ...['ZMPOP', 'BZMPOP 1'].map((head) => `${head} 1 k MIN COUNT %h => K=1 M=n/2 N=n`),
    ...['ZUNION', 'ZUNIONSTORE d'].map((head) => `COPY k other; ${head} 2 k other => N=2*n M=n`),
    ...['ZINTER', 'ZINTERSTORE d', 'ZINTERCARD'].map(
      (head) => `COPY k other; ${head} 2 k other => N=n K=2 M=n`,
    ),
    ...['ZDIFF', 'ZDIFFSTORE d'].map((head) => `ZADD other 1 m1; ${head} 2 k other => L=n+1 N=n K=n-1`),
  ],
  ':repeat %n ZADD k 0 m$i': [
    'ZLEXCOUNT k [m1 [m5 => N=n',
    ...sameFor('ZRANGEBYLEX ZREVRANGEBYLEX ZREMRANGEBYLEX', 'k [m5 [m5 => N=n M=1'),
    ...sameFor('ZRANGEBYLEX ZREMRANGEBYLEX', 'k - + => N=n M=n'),
  ],

  ':repeat %n GEOADD k 10.$i 10 m$i': [
    ...['GEOADD k «20 20 new%i» => N=n M=m', 'GEOPOS k m1', 'GEOHASH k m1', 'GEODIST k m1 m2'],
    ...['GEOSEARCH', 'GEOSEARCHSTORE d'].map((head) => `${head} k FROMMEMBER m1 BYRADIUS 500 KM => N=n M=n`),
    'GEOSEARCH k FROMLONLAT 50 50 BYRADIUS 1 KM => N=0 M=n',
    ...sameFor('GEORADIUS GEORADIUS_RO', 'k 10 10 500 KM => N=n M=n'),
    ...sameFor('GEORADIUSBYMEMBER GEORADIUSBYMEMBER_RO', 'k m1 500 KM => N=n M=n'),
  ],

  ':repeat %n PFADD k $i; PFDEBUG TODENSE k': [
    ...['PFADD k «new%i» => N=m', 'PFCOUNT «k» => N=m', 'PFMERGE d «k» => N=m+1', 'PFDEBUG ENCODING k'],
    'PFSELFTEST',
  ],

  [STREAM]: [
    ...['XADD k * f v', 'XADD k MAXLEN %h * f v => N=n/2+1', 'XTRIM k MAXLEN %h => N=n/2'],
    ...['XLEN k', 'XSETID k 99999-0', 'XCFGSET k IDMP-MAXSIZE 5', 'XIDMPRECORD k p i %h-0'],
    ...sameFor('XRANGE XREVRANGE', 'k %h %h => N=1'),
    ...[
      'XRANGE k - + => N=n',
      'XREVRANGE k + - => N=n',
      'XREAD STREAMS k 0 => N=n',
      'XREAD COUNT 1 STREAMS k %h => N=1',
    ],
    ...['XREADGROUP GROUP g c STREAMS k > => M=n', 'XREADGROUP GROUP g c COUNT 1 STREAMS k > => M=1'],
    ...['XDEL k «%i-0» => N=m', 'XDELEX k IDS %m «%i-0» => N=m'],
    ...['XGROUP CREATE k new 0', 'XGROUP SETID k g %h', 'XGROUP CREATECONSUMER k g c'],
  ],
  [`${STREAM}; XREADGROUP GROUP g c STREAMS k >`]: [
    ...['XACK k g «%i-0»', 'XACKDEL k g IDS %m «%i-0»', 'XNACK k g FAIL IDS %m «%i-0»'].map(
      (line) => `${line} => N=m`,
    ),
    ...['XPENDING k g - + %n => N=n', 'XPENDING k g %h + 1 => N=1'],
    ...['XCLAIM k g other 0 %h-0 => N=n', 'XAUTOCLAIM k g other 0 0 COUNT 5'],
    ...['XINFO STREAM k', 'XINFO GROUPS k', 'XINFO CONSUMERS k g', 'XGROUP DELCONSUMER k g idle'],
    'XGROUP DESTROY k g => N=n',
  ],
};
