#pragma once

#include <cstddef>
#include <cstdint>

namespace kvlab {

inline uint64_t readLittleEndian(const char* bytes, size_t width) {
  uint64_t value = 0;
  for (size_t index = 0; index < width; ++index) {
    value |= uint64_t{static_cast<uint8_t>(bytes[index])} << (8 * index);
  }
  return value;
}

inline void writeLittleEndian(char* bytes, size_t width, uint64_t value) {
  for (size_t index = 0; index < width; ++index) bytes[index] = static_cast<char>(value >> (8 * index));
}

inline uint64_t readBigEndian(const char* bytes, size_t width) {
  uint64_t value = 0;
  for (size_t index = 0; index < width; ++index) value = value << 8 | static_cast<uint8_t>(bytes[index]);
  return value;
}

// Reads the low `bits` as a two's complement number.
constexpr int64_t signExtend(uint64_t value, size_t bits) {
  return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
}

}  // namespace kvlab
