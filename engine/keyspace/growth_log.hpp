#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/text.hpp"

namespace kvlab {

// A key's size at one moment.
struct KeySize {
  uint32_t length = 0;
  uint32_t bytes = 0;
  // A literal; empty for a key that is not there yet.
  Bytes encoding;

  bool operator==(const KeySize&) const = default;
};

// What sizes one key has had: a bounded choice of them, evenly spread, with both sides of each jump.
class GrowthCurve {
 public:
  static constexpr size_t kMostSamples = 256;

  // Of the step that a sample begins or ends, in the order in which samples are given up.
  enum class Interest : uint8_t { None, Jump, Conversion };

  struct Sample {
    // Counts the changes of size, from 1 for the first size on record.
    uint64_t change;
    KeySize size;
    Interest interest;
  };

  // The first and the latest are always among them.
  std::span<const Sample> samples() const { return samples_; }
  void restart(const KeySize& size);
  // False if the size is as it was.
  bool add(const KeySize& size);

 private:
  bool isRegular(const Sample& sample) const { return sample.change == 1 || sample.change % stride_ == 0; }
  void thin();

  std::vector<Sample> samples_;
  uint64_t stride_ = 1;
};

// The curves of the keys that have changed size. When it is full, a key that changes little gives way first.
class GrowthLog {
 public:
  static constexpr size_t kMostKeys = 1024;

  // A key's claim to a curve, which lapses when another key takes its place. 0 claims nothing.
  using Ticket = uint32_t;

  // Null if the ticket has lapsed.
  const GrowthCurve* find(Ticket ticket) const {
    return isValid(ticket) ? &slots_[slotOf(ticket)].curve : nullptr;
  }
  // Begins a curve for a key that has none only if `before` is known and `after` differs from it.
  void record(Ticket& ticket, const KeySize& before, const KeySize& after);

 private:
  struct Slot {
    Ticket ticket = 0;
    // Its key's changes, halved each time that it is passed over.
    uint64_t credit = 0;
    GrowthCurve curve;
  };

  static size_t slotOf(Ticket ticket) { return (ticket - 1) % kMostKeys; }
  bool isValid(Ticket ticket) const { return ticket != 0 && slots_[slotOf(ticket)].ticket == ticket; }
  Slot& vacate();

  std::vector<Slot> slots_;
  Ticket lastTicket_ = 0;
};

}  // namespace kvlab
