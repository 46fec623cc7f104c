#include "base/work.hpp"

namespace kvlab {
namespace {

// tests/benchmarks/fit-cost.js writes these numbers.
constexpr std::array<WorkPrice, kPricedKinds> kWorkPrices{{
    {"visited", &WorkMeter::visited, 10},
    {"compared", &WorkMeter::compared, 4.9},
    {"moved", &WorkMeter::moved, 26},
    {"freed", &WorkMeter::freed, 4.7},
    {"lines", &WorkMeter::lines, 3},
    {"followed", &WorkMeter::followed, 1.4},
    {"probed", &WorkMeter::probed, 31},
    {"allocated", &WorkMeter::allocated, 19},
    {"released", &WorkMeter::released, 41},
    {"remoteness", &WorkMeter::remoteness, 15},
    {"copiedBytes", &WorkMeter::copiedBytes, 0.12},
    {"replyItems", &WorkMeter::replyItems, 35},
    {"commands", &WorkMeter::commands, 150},
    {"instructions", &WorkMeter::instructions, 2.9},
    {"handOvers", &WorkMeter::handOvers, 9500},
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
