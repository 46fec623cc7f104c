#pragma once

#include "base/text.hpp"

namespace kvlab {

// What COMMAND calls the members of command_flags.hpp. Each list has a name for each bit, from the lowest.
inline constexpr Bytes kFlagNames[] = {"write",    "readonly",     "denyoom",           "admin",
                                       "pubsub",   "noscript",     "blocking",          "loading",
                                       "stale",    "skip_monitor", "skip_slowlog",      "asking",
                                       "fast",     "no_auth",      "no_mandatory_keys", "no_async_loading",
                                       "no_multi", "allow_busy"};
inline constexpr Bytes kKeyUseNames[] = {"RO",     "RW",     "OW",     "RM",      "access",
                                         "update", "insert", "delete", "not_key", "variable_flags"};
inline constexpr Bytes kTipNames[] = {
    "nondeterministic_output",       "nondeterministic_output_order", "request_policy:all_nodes",
    "request_policy:all_shards",     "request_policy:multi_shard",    "request_policy:special",
    "response_policy:agg_sum",       "response_policy:agg_min",       "response_policy:agg_logical_and",
    "response_policy:all_succeeded", "response_policy:one_succeeded", "response_policy:special"};

}  // namespace kvlab
