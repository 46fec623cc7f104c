#pragma once

#include "runtime/call.hpp"
#include "types/string.hpp"

// What the string and the bitmap commands have in common.
namespace kvlab {

// The bytes or bits that inclusive indexes select in a string. Unlike in a list, an `end` before the start of
// the string still selects the first of them.
struct StringRange {
  uint64_t first;
  uint64_t last;

  // Nothing if it is empty.
  static std::optional<StringRange> within(uint64_t size, int64_t start, int64_t end);
  // As GETRANGE and BITCOUNT read one: negative indexes in the wrong order select nothing, however far out.
  static std::optional<StringRange> orderedWithin(uint64_t size, int64_t start, int64_t end) {
    return start < 0 && end < start ? std::nullopt : within(size, start, end);
  }
};

// proto-max-bulk-len, which can be lowered from Redis's 512 MB but not raised.
inline uint64_t longestString(const Call& call) {
  return static_cast<uint64_t>(std::min(call.context.settings.protoMaxBulkLen, Settings().protoMaxBulkLen));
}

// An absent key reads as the empty string.
inline Element contentsOf(const String* string) { return string ? string->get() : Element(Bytes()); }

// All of the string's bytes, padded with zeros to at least `length`. Creates it if the key is absent.
std::span<char> editString(Call& call, Writable<String>& string, size_t length);

}  // namespace kvlab
