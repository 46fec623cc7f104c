#pragma once

#include <compare>
#include <cstdint>
#include <span>

#include "base/function_ref.hpp"
#include "commands/shared/index_range.hpp"

namespace kvlab::commands::generic {

using ItemOrder = FunctionRef<std::weak_ordering(uint32_t left, uint32_t right)>;

// Sorts just enough to put the right items, in order, into `window`. It is Bentley and McIlroy's quicksort
// ("Engineering a Sort Function", 1993), leaving out the parts beyond the window. It is not stable, and
// leaves equal items in the order in which SORT … BY … LIMIT gives them on Redis.
void sortWindow(std::span<uint32_t> items, IndexRange window, ItemOrder order);

}  // namespace kvlab::commands::generic
