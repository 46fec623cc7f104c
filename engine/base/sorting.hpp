#pragma once

#include <functional>
#include <vector>

#include "base/function_ref.hpp"

// The engine's one instance of a standard sort, as each further one is a kilobyte of download.
namespace kvlab {

// The positions from 0 to `size`, in the order of their items. Ties keep theirs.
std::vector<size_t> sortedPositions(size_t size, FunctionRef<bool(size_t left, size_t right)> isLess);

template <typename Items, typename Key>
void sortBy(Items& items, Key key) {
  const std::vector unsorted(items.begin(), items.end());
  const auto isLess = [&](size_t left, size_t right) {
    return std::invoke(key, unsorted[left]) < std::invoke(key, unsorted[right]);
  };
  auto place = items.begin();
  for (const size_t position : sortedPositions(items.size(), isLess)) *place++ = unsorted[position];
}

}  // namespace kvlab
