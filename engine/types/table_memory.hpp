#pragma once

#include "base/memory.hpp"
#include "encodings/hash_table.hpp"

namespace kvlab::memory {

// A dict without its keys and values, as MEMORY USAGE counts it.
inline uint64_t table(const HashTable& table) {
  constexpr uint64_t kDictHeader = 56;
  constexpr uint64_t kDictEntry = 24;
  return kDictHeader + kPointer * (table.bucketCount(0) + table.bucketCount(1)) + kDictEntry * table.size();
}

}  // namespace kvlab::memory
