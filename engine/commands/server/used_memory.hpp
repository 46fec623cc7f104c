#pragma once

#include "keyspace/keyspace.hpp"

namespace kvlab::commands::server {

// A model of a real server's `used_memory`: what it takes when empty, the MEMORY USAGE of each key that has
// not been freed, and the tables that find the keys and their deadlines.
struct UsedMemory {
  static constexpr uint64_t kStartup = uint64_t{700} * 1024;

  // A bucket for each entry, rounded up to a power of two, and the links of those that share one.
  static constexpr uint64_t table(uint64_t entries) {
    constexpr uint64_t kLinkBytesPerEntry = 5;
    return entries == 0 ? 0 : memory::kPointer * std::bit_ceil(entries) + kLinkBytesPerEntry * entries;
  }

  explicit UsedMemory(const Keyspace& keyspace) : dataset(keyspace.memory()) {
    for (int index = 0; index < Keyspace::kDatabases; ++index) {
      keys += keyspace[index].size();
      overhead += table(keyspace[index].size()) + table(keyspace[index].deadlines().size());
    }
  }

  uint64_t total() const { return dataset + overhead; }

  uint64_t dataset;
  uint64_t overhead = kStartup;
  uint64_t keys = 0;
};

}  // namespace kvlab::commands::server
