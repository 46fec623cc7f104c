#pragma once

#include "commands/shared/string_parts.hpp"

namespace kvlab::commands::bitmap {

// With a field's width, "#n" stands for the offset of the n-th such field. The product wraps, as in Redis.
inline uint64_t toBitOffset(const Call& call, Bytes word, unsigned fieldWidth = 0) {
  constexpr Bytes kBadOffset = "ERR bit offset is not an integer or out of range";
  const bool countsFields = fieldWidth > 0 && word.starts_with('#');
  const auto number = static_cast<uint64_t>(toInteger(word.substr(countsFields ? 1 : 0), kBadOffset));
  const uint64_t offset = countsFields ? number * fieldWidth : number;
  if (offset / 8 >= longestString(call)) fail(kBadOffset);
  return offset;
}

constexpr size_t bytesForBits(uint64_t bits) { return static_cast<size_t>((bits + 7) / 8); }

}  // namespace kvlab::commands::bitmap
