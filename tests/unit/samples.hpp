#pragma once

#include <string>

#include "base/random.hpp"

namespace kvlab {

// Integers of every width, near-integers, and texts around each length at which an encoding changes.
inline std::string sampleElement(Random& random) {
  constexpr size_t kLengths[] = {0, 1, 2, 5, 10, 63, 64, 125, 126, 127, 4095, 4096, 16377, 16378, 16379};
  const auto integer = static_cast<int64_t>(random.next()) >> random.below(64);
  switch (random.below(8)) {
    case 0:
      return std::string(kLengths[random.below(std::size(kLengths))], static_cast<char>(random.below(256)));
    case 1:
      return "0" + std::to_string(integer);
    case 2:
    case 3:
      return "item:" + std::to_string(random.below(50));
    default:
      return std::to_string(integer);
  }
}

}  // namespace kvlab
