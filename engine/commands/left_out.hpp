#pragma once

#include "base/text.hpp"

namespace kvlab::commands {

// What Redis has and kvlab has not: these get an error that says so. A command stands for its subcommands
// too.
inline constexpr Bytes kLeftOut[] = {
    // Arrays
    "ARCOUNT", "ARDEL", "ARDELRANGE", "ARGET", "ARGETRANGE", "ARGREP", "ARINFO", "ARINSERT", "ARLASTITEMS",
    "ARLEN", "ARMGET", "ARMSET", "ARNEXT", "AROP", "ARRING", "ARSCAN", "ARSEEK", "ARSET",
    // Vector sets
    "VADD", "VCARD", "VDIM", "VEMB", "VGETATTR", "VINFO", "VISMEMBER", "VLINKS", "VRANDMEMBER", "VRANGE",
    "VREM", "VSETATTR", "VSIM",
    // Lua's debugger
    "SCRIPT DEBUG",
    // Persistence, and values in their stored form
    "BGREWRITEAOF", "BGSAVE", "LASTSAVE", "SAVE", "WAITAOF", "MIGRATE", "RESTORE-ASKING", "DEBUG LOADAOF",
    // Replication and cluster
    "FAILOVER", "PSYNC", "REPLCONF", "REPLICAOF", "ROLE", "SLAVEOF", "SYNC", "WAIT", "CLUSTER", "TRIMSLOTS",
    // Client-side caching
    "CLIENT CACHING", "CLIENT GETREDIR", "CLIENT TRACKING", "CLIENT TRACKINGINFO",
    // The care of a real process
    "ACL", "HOTKEYS", "LATENCY", "LOLWUT", "MODULE", "SHUTDOWN", "MEMORY DOCTOR", "MEMORY MALLOC-STATS",
    "DEBUG CHANGE-REPL-ID", "DEBUG HTSTATS", "DEBUG HTSTATS-KEY", "DEBUG LISTPACK", "DEBUG POPULATE",
    "DEBUG PROTOCOL", "DEBUG QUICKLIST", "DEBUG QUICKLIST-PACKED-THRESHOLD", "DEBUG SDSLEN", "DEBUG SEGFAULT",
    "DEBUG STRINGMATCH-TEST"};

}  // namespace kvlab::commands
