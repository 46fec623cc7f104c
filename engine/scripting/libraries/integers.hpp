#pragma once

#include <string>

#include "base/text.hpp"

namespace kvlab::lua {

enum class ByteOrder { Little, Big };

// Bytes past the eighth are zero when written, and dropped when read.
inline void appendInteger(std::string& out, uint64_t value, size_t width, ByteOrder order = ByteOrder::Big) {
  for (size_t index = 0; index < width; ++index) {
    const size_t place = order == ByteOrder::Big ? width - 1 - index : index;
    out += static_cast<char>(place < 8 ? value >> (8 * place) : 0);
  }
}

inline uint64_t readInteger(Bytes bytes, ByteOrder order = ByteOrder::Big) {
  uint64_t value = 0;
  for (size_t index = 0; index < bytes.size(); ++index) {
    value =
        value << 8 | static_cast<uint8_t>(bytes[order == ByteOrder::Big ? index : bytes.size() - 1 - index]);
  }
  return value;
}

}  // namespace kvlab::lua
