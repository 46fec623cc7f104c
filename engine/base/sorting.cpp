#include "base/sorting.hpp"

#include <algorithm>
#include <numeric>

namespace kvlab {

std::vector<size_t> sortedPositions(size_t size, FunctionRef<bool(size_t, size_t)> isLess) {
  std::vector<size_t> positions(size);
  std::iota(positions.begin(), positions.end(), 0);
  std::ranges::stable_sort(positions, isLess);
  return positions;
}

}  // namespace kvlab
