#pragma once

#include "keyspace/keyspace.hpp"

// INFO's used_memory: what a real server's allocator would have handed out. All of it takes constant time.
namespace kvlab::memory {

// Of a server with no keys.
inline constexpr uint64_t kStartup = uint64_t{700} * 1024;

inline uint64_t used(const Keyspace& keyspace) {
  uint64_t total = kStartup;
  for (int index = 0; index < Keyspace::kDatabases; ++index) total += keyspace[index].allocated();
  return total;
}

}  // namespace kvlab::memory
