#include "base/work.hpp"

namespace kvlab {
namespace {

// tests/benchmarks/fit-cost.js writes these numbers.
constexpr std::array<WorkPrice, kPricedKinds> kWorkPrices{{
    {"visited", &WorkMeter::visited, 14},
    {"compared", &WorkMeter::compared, 4.9},
    {"moved", &WorkMeter::moved, 32},
    {"freed", &WorkMeter::freed, 2.1},
    {"lines", &WorkMeter::lines, 5.6},
    {"followed", &WorkMeter::followed, 0.85},
    {"probed", &WorkMeter::probed, 28},
    {"allocated", &WorkMeter::allocated, 12},
    {"released", &WorkMeter::released, 38},
    {"remoteness", &WorkMeter::remoteness, 21},
    {"copiedBytes", &WorkMeter::copiedBytes, 0.17},
    {"replyItems", &WorkMeter::replyItems, 43},
    {"commands", &WorkMeter::commands, 130},
    {"instructions", &WorkMeter::instructions, 4.7},
    {"handOvers", &WorkMeter::handOvers, 15000},
}};

}  // namespace

const std::array<WorkPrice, kPricedKinds>& workPrices() { return kWorkPrices; }

double WorkMeter::estimateMicros() const {
  double nanos = 0;
  // This runs for every command, so it skips zero counts, and converts through int64_t, which is faster.
#pragma clang loop unroll(full)
  for (const WorkPrice& price : kWorkPrices) {
    if (const uint64_t count = this->*price.count)
      nanos += price.nanos * static_cast<double>(static_cast<int64_t>(count));
  }
  return nanos / 1000;
}

// Clears the counters one by one. A memset of this size becomes a call out of the WebAssembly module in V8,
// which takes several times as long.
[[clang::no_builtin("memset")]] void WorkMeter::reset() {
#pragma clang loop unroll(full)
  for (const WorkPrice& price : kWorkPrices) this->*price.count = {};
  inBackground = {};
  arithmetic = {};
  trace = nullptr;
}

WorkMeter& WorkMeter::operator+=(const WorkMeter& other) {
  for (const WorkPrice& price : kWorkPrices) this->*price.count += other.*price.count;
  inBackground += other.inBackground;
  return *this;
}

}  // namespace kvlab
