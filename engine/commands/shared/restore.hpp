#pragma once

#include "runtime/call.hpp"

namespace kvlab::commands {

inline constexpr OptionVersion kRestoreOptionVersions[] = {
    {"REPLACE", "3.0.0"},
    {"ABSTTL", "5.0.0"},
    {"IDLETIME", "5.0.0"},
    {"FREQ", "5.0.0"},
};

inline constexpr CommandSpec kRestore{
    .syntax = "RESTORE key ttl serialized-value [REPLACE] [ABSTTL] [IDLETIME seconds] [FREQ frequency]",
    .since = "2.6.0",
    .optionVersions = kRestoreOptionVersions,
    .flags = Flag::Write | Flag::DenyOom,
    .keyUse = KeyUse::OW | KeyUse::Update,
    .categories = Category::Dangerous,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::ResultLength}}},
    .summary = "Makes a key from what DUMP gave. A sorted set takes O(N log N).",
};

void restoreKey(Call& call);

}  // namespace kvlab::commands
