#include "keyspace/growth_log.hpp"

#include <bit>

namespace kvlab {
namespace {

// Thinning leaves from this many to twice as many evenly spread samples.
constexpr uint64_t kRegularSamples = 64;
constexpr size_t kSamplesAfterThinning = 192;
// A step of more than one part in this many is a jump.
constexpr uint32_t kJumpRatio = 32;

GrowthCurve::Interest interestOfStep(const KeySize& from, const KeySize& to) {
  using enum GrowthCurve::Interest;
  if (from.encoding != to.encoding) return Conversion;
  const auto [smaller, larger] = std::minmax(from.bytes, to.bytes);
  return larger - smaller > smaller / kJumpRatio ? Jump : None;
}

}  // namespace

void GrowthCurve::restart(const KeySize& size) {
  samples_.assign(1, {1, size, Interest::None});
  stride_ = 1;
}

bool GrowthCurve::add(const KeySize& size) {
  Sample& latest = samples_.back();
  if (latest.size == size) return false;
  const Sample next{latest.change + 1, size, interestOfStep(latest.size, size)};
  latest.interest = std::max(latest.interest, next.interest);
  if (latest.interest == Interest::None && !isRegular(latest)) {
    latest = next;
    return true;
  }
  if (samples_.size() == kMostSamples) thin();
  samples_.push_back(next);
  return true;
}

void GrowthCurve::thin() {
  const uint64_t latest = samples_.back().change;
  stride_ = std::bit_floor(latest / kRegularSamples);
  for (const Interest interest : {Interest::None, Interest::Jump, Interest::Conversion}) {
    size_t left = samples_.size();
    std::erase_if(samples_, [&](const Sample& sample) {
      if (sample.interest != interest || isRegular(sample) || sample.change == latest) return false;
      if (interest != Interest::None && left <= kSamplesAfterThinning) return false;
      --left;
      return true;
    });
    if (samples_.size() <= kSamplesAfterThinning) return;
  }
}

void GrowthLog::record(Ticket& ticket, const KeySize& before, const KeySize& after) {
  if (!isValid(ticket)) {
    if (before.encoding.empty() || before == after) return;
    Slot& vacant = vacate();
    vacant.curve.restart(before);
    ticket = vacant.ticket;
  }
  Slot& slot = slots_[slotOf(ticket)];
  if (slot.curve.add(after)) ++slot.credit;
}

GrowthLog::Slot& GrowthLog::vacate() {
  while (true) {
    if (++lastTicket_ == 0) continue;
    if (slots_.size() < kMostKeys) slots_.emplace_back();
    Slot& slot = slots_[slotOf(lastTicket_)];
    slot.credit /= 2;
    if (slot.credit > 0) continue;
    slot.ticket = lastTicket_;
    return slot;
  }
}

}  // namespace kvlab
