#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

// What things weigh on a 64-bit Redis with jemalloc, whatever they weigh here.
namespace kvlab::memory {

inline constexpr uint64_t kPointer = 8;
inline constexpr uint64_t kObjectHeader = 16;
// A dict's header as it is allocated, and what joins an entry to another in the same bucket.
inline constexpr uint64_t kAllocatedDict = 64;
inline constexpr uint64_t kChainLink = 16;

// What the allocator hands out for a request: steps of 8 up to 64, then four sizes to each doubling.
constexpr uint64_t allocation(uint64_t request) {
  const uint64_t step = request <= 64 ? 8 : std::bit_floor(request - 1) / 4;
  return (request + step - 1) / step * step;
}

// A dynamic string's header grows with the length that it must hold.
constexpr uint64_t stringHeader(uint64_t length) {
  if (length > 0 && length < 32) return 1;
  if (length < 253) return 3;
  return length < 65'531 ? 5 : 9;
}

// Header, bytes and the closing NUL.
constexpr uint64_t stringBytes(uint64_t length) { return stringHeader(length) + length + 1; }

// A string in an allocation of its own, as MEMORY USAGE sees it: a one-byte header cannot record spare room.
constexpr uint64_t separateString(uint64_t length) {
  return stringHeader(length) == 1 ? stringBytes(length) : allocation(stringBytes(length));
}

// A bucket points straight at a lone entry, and each further one needs a link. This is how many do on
// average, among `entries` of a table of that load: 1 - (1 - e^-load) / load of them, by its series.
constexpr uint64_t chainLinks(uint64_t entries, double load) {
  const double x = std::min(load, 1.0);
  return static_cast<uint64_t>(static_cast<double>(entries) * x / 2 *
                               (1 - x / 3 * (1 - x / 4 * (1 - x / 5))));
}

// One array of buckets that holds `entries` of its dict's `total`, which is more only during a rehash.
constexpr uint64_t allocatedBuckets(uint64_t buckets, uint64_t entries, uint64_t total) {
  if (buckets == 0) return 0;
  return kPointer * buckets +
         kChainLink * chainLinks(entries, static_cast<double>(total) / static_cast<double>(buckets));
}

// A sum of allocations, both as MEMORY USAGE counts them and as the allocator rounds them.
struct Weight {
  uint64_t counted = 0;
  uint64_t allocated = 0;

  static constexpr Weight of(uint64_t bytes) { return {bytes, allocation(bytes)}; }

  constexpr Weight operator+(Weight other) const {
    return {counted + other.counted, allocated + other.allocated};
  }
  constexpr void operator+=(Weight other) { *this = *this + other; }
  constexpr void operator-=(Weight other) { *this = {counted - other.counted, allocated - other.allocated}; }
};

}  // namespace kvlab::memory
