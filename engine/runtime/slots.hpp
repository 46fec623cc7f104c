#pragma once

#include <optional>

#include "protocol/request_reader.hpp"

// How a cluster divides keys.
namespace kvlab {

inline constexpr int kSlots = 16'384;

// The CRC-16 of the key, or of its hash tag: what stands between its first "{" and the next "}", if anything.
int slotOf(Bytes key);
// The slot of every key that a glob can match, if that is sure to be one.
std::optional<int> slotOfPattern(Bytes pattern);

// Follows whether keys keep to one slot.
class SlotCheck {
 public:
  void add(Argv keys);
  bool isCrossed() const { return crossed_; }

 private:
  std::optional<int> slot_;
  bool crossed_ = false;
};

}  // namespace kvlab
