#pragma once

#include "keyspace/keyspace.hpp"
#include "runtime/args.hpp"

namespace kvlab {

// The number of a database, before it is known to exist.
inline int64_t toDatabaseNumber(Bytes word, Bytes error = {}) {
  return toIntegerBetween(word, std::numeric_limits<int32_t>::min(), std::numeric_limits<int32_t>::max(),
                          error);
}

inline int existingDatabase(int64_t number) {
  if (!Keyspace::hasDatabase(number)) fail("ERR DB index is out of range");
  return static_cast<int>(number);
}

}  // namespace kvlab
