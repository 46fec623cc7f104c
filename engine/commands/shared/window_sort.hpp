#pragma once

#include <compare>
#include <vector>

#include "base/function_ref.hpp"
#include "commands/shared/index_range.hpp"

namespace kvlab {

// Compares two items, given by their positions before the sort.
using PositionComparer = FunctionRef<std::partial_ordering(size_t left, size_t right)>;

// The positions of the items that a sort of all `size` would put in `window`, in that order.
//
// Ties in a whole sort keep their order. For a part, Redis uses the quicksort of Bentley and McIlroy
// ("Engineering a Sort Function", 1993) and skips what lies outside. It is not stable, so only the same steps
// leave ties in the same order.
std::vector<size_t> sortedWindow(size_t size, IndexRange window, PositionComparer compare);

}  // namespace kvlab
