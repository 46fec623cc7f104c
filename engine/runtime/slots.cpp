#include "runtime/slots.hpp"

#include <array>

namespace kvlab {
namespace {

constexpr auto kCrcOfByte = [] {
  constexpr uint32_t kXmodemPolynomial = 0x1021;
  std::array<uint16_t, 256> table{};
  for (uint32_t byte = 0; byte < table.size(); ++byte) {
    uint32_t crc = byte << 8;
    for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ ((crc & 0x8000) != 0 ? kXmodemPolynomial : 0);
    table[byte] = static_cast<uint16_t>(crc);
  }
  return table;
}();

Bytes hashedPart(Bytes key) {
  const size_t open = key.find('{');
  const size_t close = key.find('}', open);
  return close == Bytes::npos || close == open + 1 ? key : key.substr(open + 1, close - open - 1);
}

}  // namespace

int slotOf(Bytes key) {
  uint16_t crc = 0;
  for (const char byte : hashedPart(key)) {
    crc = static_cast<uint16_t>(crc << 8 ^ kCrcOfByte[crc >> 8 ^ static_cast<uint8_t>(byte)]);
  }
  return crc % kSlots;
}

std::optional<int> slotOfPattern(Bytes pattern) {
  const Bytes literal = pattern.substr(0, pattern.find_first_of("*?[\\"));
  const bool isSure = literal.size() == pattern.size() || hashedPart(literal).size() < literal.size();
  return isSure ? std::optional(slotOf(literal)) : std::nullopt;
}

void SlotCheck::add(Argv keys) {
  for (const Bytes key : keys) {
    const int slot = slotOf(key);
    crossed_ |= slot != slot_.value_or(slot);
    if (!slot_) slot_ = slot;
  }
}

}  // namespace kvlab
