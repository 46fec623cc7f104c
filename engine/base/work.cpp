#include "base/work.hpp"

namespace kvlab {
namespace {

// tests/benchmarks/fit-cost.js writes these numbers.
constexpr std::array<WorkPrice, kPricedKinds> kWorkPrices{{
    {"visited", &WorkMeter::visited, 25},
    {"compared", &WorkMeter::compared, 5},
    {"moved", &WorkMeter::moved, 60},
    {"freed", &WorkMeter::freed, 10},
    {"lines", &WorkMeter::lines, 5},
    {"followed", &WorkMeter::followed, 15},
    {"probed", &WorkMeter::probed, 30},
    {"allocated", &WorkMeter::allocated, 100},
    {"released", &WorkMeter::released, 70},
    {"remoteness", &WorkMeter::remoteness, 12},
    {"copiedBytes", &WorkMeter::copiedBytes, 0.1},
    {"replyItems", &WorkMeter::replyItems, 40},
    {"commands", &WorkMeter::commands, 150},
    {"instructions", &WorkMeter::instructions, 5},
    {"handOvers", &WorkMeter::handOvers, 10000},
}};

}  // namespace

const std::array<WorkPrice, kPricedKinds>& workPrices() { return kWorkPrices; }

double WorkMeter::estimateMicros() const {
  double nanos = 0;
  for (const WorkPrice& price : kWorkPrices) nanos += price.nanos * static_cast<double>(this->*price.count);
  return nanos / 1000;
}

WorkMeter& WorkMeter::operator+=(const WorkMeter& other) {
  for (const WorkPrice& price : kWorkPrices) this->*price.count += other.*price.count;
  inBackground += other.inBackground;
  return *this;
}

}  // namespace kvlab
