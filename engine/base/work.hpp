#pragma once

#include <cstdint>

namespace kvlab {

// What the main thread has done. Only encodings and the reply writer add to it.
struct WorkMeter {
  static constexpr uint64_t kBytesPerVisit = 64;

  // Entries and nodes.
  uint64_t visited = 0;
  uint64_t moved = 0;
  uint64_t freed = 0;

  // These cost time, but are no part of `total`.
  uint64_t copiedBytes = 0;
  uint64_t replyItems = 0;

  // A walk over plain bytes, such as BITCOUNT's: each cache line is one visit.
  void scan(uint64_t bytes) { visited += (bytes + kBytesPerVisit - 1) / kBytesPerVisit; }

  uint64_t total() const { return visited + moved + freed; }

  // A rough estimate of a real server's time; docs/cost.md says how rough.
  double estimateMicros() const {
    return 0.2 + 0.06 * static_cast<double>(total()) + 0.05 * static_cast<double>(replyItems) +
           0.0001 * static_cast<double>(copiedBytes);
  }
};

}  // namespace kvlab
