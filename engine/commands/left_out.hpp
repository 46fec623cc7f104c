#pragma once

#include "protocol/request_reader.hpp"

namespace kvlab::commands {

// What Redis has and kvlab has not: these get an error that says so. A command stands for its subcommands
// too, and "GRAPH.*" for every name that begins so.
inline constexpr Bytes kLeftOut[] = {
    // Arrays
    "ARCOUNT", "ARDEL", "ARDELRANGE", "ARGET", "ARGETRANGE", "ARGREP", "ARINFO", "ARINSERT", "ARLASTITEMS",
    "ARLEN", "ARMGET", "ARMSET", "ARNEXT", "AROP", "ARRING", "ARSCAN", "ARSEEK", "ARSET",
    // Vector sets
    "VADD", "VCARD", "VDIM", "VEMB", "VGETATTR", "VINFO", "VISMEMBER", "VLINKS", "VRANDMEMBER", "VRANGE",
    "VREM", "VSETATTR", "VSIM",
    // JSON
    "JSON.ARRAPPEND", "JSON.ARRINDEX", "JSON.ARRINSERT", "JSON.ARRLEN", "JSON.ARRPOP", "JSON.ARRTRIM",
    "JSON.CLEAR", "JSON.DEBUG", "JSON.DEL", "JSON.FORGET", "JSON.GET", "JSON.MERGE", "JSON.MGET", "JSON.MSET",
    "JSON.NUMINCRBY", "JSON.NUMMULTBY", "JSON.NUMPOWBY", "JSON.OBJKEYS", "JSON.OBJLEN", "JSON.RESP",
    "JSON.SET", "JSON.STRAPPEND", "JSON.STRLEN", "JSON.TOGGLE", "JSON.TYPE",
    // Search
    "FT._LIST", "FT.ADD", "FT.ADDHASH", "FT.AGGREGATE", "FT.ALIASADD", "FT.ALIASDEL", "FT.ALIASLIST",
    "FT.ALIASUPDATE", "FT.ALTER", "FT.CONFIG", "FT.CREATE", "FT.CURSOR", "FT.DEBUG", "FT.DEL", "FT.DICTADD",
    "FT.DICTDEL", "FT.DICTDUMP", "FT.DROP", "FT.DROPINDEX", "FT.EXPLAIN", "FT.EXPLAINCLI", "FT.GET",
    "FT.HYBRID", "FT.INFO", "FT.MGET", "FT.OPTIMIZE", "FT.PROFILE", "FT.SEARCH", "FT.SPELLCHECK", "FT.SUGADD",
    "FT.SUGDEL", "FT.SUGGET", "FT.SUGLEN", "FT.SYNADD", "FT.SYNDUMP", "FT.SYNUPDATE", "FT.TAGVALS",
    // Probabilistic types
    "BF.ADD", "BF.CARD", "BF.DEBUG", "BF.EXISTS", "BF.INFO", "BF.INSERT", "BF.LOAD", "BF.LOADCHUNK",
    "BF.MADD", "BF.MEXISTS", "BF.RESERVE", "BF.SCANDUMP", "CF.ADD", "CF.ADDNX", "CF.COMPACT", "CF.COUNT",
    "CF.DEBUG", "CF.DEL", "CF.EXISTS", "CF.INFO", "CF.INSERT", "CF.INSERTNX", "CF.LOADCHUNK", "CF.MEXISTS",
    "CF.RESERVE", "CF.SCANDUMP", "CMS.INCRBY", "CMS.INFO", "CMS.INITBYDIM", "CMS.INITBYPROB", "CMS.MERGE",
    "CMS.QUERY", "TOPK.ADD", "TOPK.COUNT", "TOPK.INCRBY", "TOPK.INFO", "TOPK.LIST", "TOPK.QUERY",
    "TOPK.RESERVE", "TDIGEST.ADD", "TDIGEST.BYRANK", "TDIGEST.BYREVRANK", "TDIGEST.CDF", "TDIGEST.CREATE",
    "TDIGEST.INFO", "TDIGEST.MAX", "TDIGEST.MERGE", "TDIGEST.MIN", "TDIGEST.QUANTILE", "TDIGEST.RANK",
    "TDIGEST.RESET", "TDIGEST.REVRANK", "TDIGEST.TRIMMED_MEAN",
    // Time series
    "TS.ADD", "TS.ALTER", "TS.CREATE", "TS.CREATERULE", "TS.DECRBY", "TS.DEL", "TS.DELETERULE", "TS.GET",
    "TS.INCRBY", "TS.INFO", "TS.MADD", "TS.MGET", "TS.MRANGE", "TS.MREVRANGE", "TS.QUERYINDEX", "TS.RANGE",
    "TS.REVRANGE",
    // Modules that Redis has retired
    "AI.*", "GRAPH.*", "RG.*", "TFCALL", "TFCALLASYNC", "TFUNCTION",
    // Lua's debugger
    "SCRIPT DEBUG",
    // Talk between servers, and changes of their roles: the lab has directives for those
    "DEBUG LOADAOF", "FAILOVER", "PSYNC", "REPLCONF", "REPLICAOF", "SLAVEOF", "SYNC", "TRIMSLOTS",
    "CLUSTER ADDSLOTS", "CLUSTER ADDSLOTSRANGE", "CLUSTER BUMPEPOCH", "CLUSTER DELSLOTS",
    "CLUSTER DELSLOTSRANGE", "CLUSTER FLUSHSLOTS", "CLUSTER FORGET", "CLUSTER LINKS", "CLUSTER MEET",
    "CLUSTER MIGRATION", "CLUSTER REPLICATE", "CLUSTER RESET", "CLUSTER SAVECONFIG",
    "CLUSTER SET-CONFIG-EPOCH", "CLUSTER SLOT-STATS", "CLUSTER SYNCSLOTS",
    // The care of a real process
    "LOLWUT", "MEMORY DOCTOR", "MEMORY MALLOC-STATS", "DEBUG CHANGE-REPL-ID", "DEBUG HTSTATS",
    "DEBUG HTSTATS-KEY", "DEBUG LISTPACK", "DEBUG POPULATE", "DEBUG PROTOCOL", "DEBUG QUICKLIST",
    "DEBUG QUICKLIST-PACKED-THRESHOLD", "DEBUG SDSLEN", "DEBUG SEGFAULT", "DEBUG STRINGMATCH-TEST"};

// Whether a name has the form PREFIX.VERB, with a prefix that none of the above has.
bool isOfOtherModule(Bytes name);

// What a command that is left out would have changed on a real server.
struct LeftOutEffect {
  std::vector<Bytes> keys;
  bool changesAnyKey = false;
};

// `name` is in upper case, with its subcommand if only that is left out.
LeftOutEffect effectOfLeftOut(Bytes name, Argv argv);

}  // namespace kvlab::commands
