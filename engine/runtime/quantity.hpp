#pragma once

#include <array>
#include <cstdint>

#include "base/text.hpp"

namespace kvlab {

// What a letter in a complexity can stand for. Handlers report theirs with `Call::measure`; one that is not
// reported is 0.
enum class Quantity : uint8_t {
  KeyLength,       // of the first key, before the command; needs no `measure`
  KeysGiven,       // needs no `measure`
  KeysInDatabase,  // needs no `measure`
  ItemsGiven,      // fields, members, elements or ids among the arguments
  Returned,
  Removed,
  Added,
  Skipped,  // passed on the way to the first element wanted
  Scanned,
  Bytes,
  SmallestInput,  // length of the shortest of the keys read
  TotalInput,     // length of all keys read together
  ResultLength,
  Count,       // the count asked for
  Pending,     // entries that a consumer group has not had acknowledged
  FirstInput,  // length of the first of the keys read
  KeysRemoved,
  WatchedKeys,  // by WATCH, or by a blocked client
  Clients,
  Receivers,
  Channels,
  Patterns,
  Queued,  // commands of a transaction
  Functions,
  Scripts,
};

inline constexpr std::array<Bytes, 25> kQuantityNames{
    "key-length",     "keys-given",   "keys-in-database", "items-given", "returned",
    "removed",        "added",        "skipped",          "scanned",     "bytes",
    "smallest-input", "total-input",  "result-length",    "count",       "pending",
    "first-input",    "keys-removed", "watched-keys",     "clients",     "receivers",
    "channels",       "patterns",     "queued",           "functions",   "scripts"};

using Measures = std::array<uint64_t, kQuantityNames.size()>;

}  // namespace kvlab
