#pragma once

#include <bit>
#include <cstdint>

// What things weigh on a 64-bit Redis with jemalloc, whatever they weigh here.
namespace kvlab::memory {

inline constexpr uint64_t kPointer = 8;
inline constexpr uint64_t kObjectHeader = 16;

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

}  // namespace kvlab::memory
