#pragma once

#include "base/text.hpp"

// What COMMAND INFO tells cluster clients and proxies, where it does not follow from a spec. The engine
// itself acts on none of it.
namespace kvlab::commands::server {

struct Trait {
  Bytes value;
  // Names as COMMAND spells them, with spaces between them.
  Bytes commands;
};

// A command that is not here reads ("RO access") or updates ("RW update") its keys, as its flags say. After a
// comma comes the use of all keys but the first.
inline constexpr Trait kKeyUses[] = {
    {"RO",
     "exists hexists hlen hstrlen llen memory|usage object|encoding object|freq object|idletime "
     "object|refcount scard sismember strlen touch type watch xlen zcard"},
    {"RO access", "xreadgroup"},
    {"RO access,OW update", "copy georadius georadiusbymember sort"},
    {"OW insert", "msetnx setnx"},
    {"OW update", "mset msetex psetex restore setex"},
    {"OW update,RO access",
     "bitop geosearchstore sdiffstore sinterstore sunionstore zdiffstore zinterstore "
     "zrangestore zunionstore"},
    {"RM delete", "del unlink"},
    {"RW access", "pfcount pfdebug"},
    {"RW access delete",
     "blmpop blpop brpop bzmpop bzpopmax bzpopmin getdel hgetdel lmpop lpop rpop spop zmpop "
     "zpopmax zpopmin"},
    {"RW access delete,RW insert", "blmove brpoplpush lmove rpoplpush smove"},
    {"RW access delete,OW insert", "renamenx"},
    {"RW access delete,OW update", "rename"},
    {"RW access insert,RO access", "pfmerge"},
    {"RW access update",
     "decr decrby eval evalsha fcall getex getset hgetex hincrby hincrbyfloat incr incrby "
     "incrbyfloat increx move setbit zincrby"},
    {"RW access update variable_flags", "bitfield set"},
    {"RW delete",
     "hdel lrem ltrim srem xautoclaim xdel xdelex xgroup|delconsumer xgroup|destroy xtrim zrem "
     "zremrangebylex zremrangebyrank zremrangebyscore"},
    {"RW delete variable_flags", "delex"},
    {"RW insert",
     "append hsetnx linsert lpush lpushx pfadd rpush rpushx sadd xgroup|create xgroup|createconsumer"},
    {"RW update delete", "xackdel"},
    {"not_key", "spublish ssubscribe sunsubscribe"},
};

inline constexpr Trait kTips[] = {
    {"nondeterministic_output",
     "client|info client|list dump hpttl hrandfield hscan httl info memory|stats object|encoding object|freq "
     "object|idletime object|refcount pttl randomkey scan slowlog|get slowlog|len spop srandmember sscan "
     "function|stats time ttl lastsave cluster|getkeysinslot cluster|info cluster|nodes cluster|shards "
     "cluster|slots "
     "xadd xautoclaim xclaim xinfo|consumers xpending xtrim zrandmember zscan"},
    {"nondeterministic_output_order",
     "command command|docs command|info command|list hgetall hkeys hvals keys "
     "function|list sdiff sinter smembers sunion"},
    {"request_policy:all_nodes",
     "client|setinfo client|setname config|resetstat config|rewrite config|set "
     "script|flush script|load slowlog|get slowlog|len slowlog|reset"},
    {"request_policy:all_shards",
     "dbsize flushall flushdb info keys memory|purge memory|stats ping randomkey function|delete "
     "function|flush function|kill function|load function|restore function|stats script|exists script|kill"},
    {"request_policy:multi_shard", "del exists mget mset msetex touch unlink"},
    {"request_policy:special", "scan"},
    {"response_policy:agg_sum", "dbsize del exists slowlog|len touch unlink"},
    {"response_policy:all_succeeded",
     "client|setinfo client|setname config|resetstat config|rewrite config|set "
     "flushall flushdb memory|purge mset msetex ping slowlog|reset function|delete function|flush "
     "function|load function|restore script|flush script|load"},
    {"request_policy:all_shards", "wait waitaof"},
    {"response_policy:agg_min", "wait waitaof"},
    {"response_policy:agg_logical_and", "script|exists"},
    {"response_policy:one_succeeded", "function|kill script|kill"},
    {"response_policy:special", "function|stats info memory|stats randomkey scan"},
};

// Besides those that follow from its group and flags.
inline constexpr Trait kExtraCategories[] = {
    {"keyspace", "dbsize flushall flushdb swapdb"},
    {"dangerous", "flushall flushdb info keys restore sort sort_ro swapdb"},
    {"connection",
     "command command|count command|docs command|getkeys command|getkeysandflags command|help "
     "command|info command|list asking readonly readwrite"},
    {"connection", "wait waitaof"},
    {"admin", "lastsave role"},
    {"dangerous", "lastsave role"},
    {"set", "sort sort_ro"},
    {"sortedset", "sort sort_ro"},
    {"list", "sort sort_ro"},
};

}  // namespace kvlab::commands::server
