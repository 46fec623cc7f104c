#include "commands/generic/window_sort.hpp"

#include <vector>

namespace kvlab::commands::generic {
namespace {

using Items = std::span<uint32_t>;

// Fewer items are sorted by insertion; more take the median of three as their pivot.
constexpr size_t kFewItems = 7;
// More than this take the median of three medians.
constexpr size_t kManyItems = 40;

void sortByInsertion(Items items, ItemOrder order) {
  for (size_t next = 1; next < items.size(); ++next) {
    for (size_t at = next; at > 0 && order(items[at - 1], items[at]) > 0; --at)
      std::swap(items[at - 1], items[at]);
  }
}

size_t choosePivot(Items items, ItemOrder order) {
  const auto median = [&](size_t a, size_t b, size_t c) {
    const bool rising = order(items[a], items[b]) < 0;
    const auto second = order(items[b], items[c]);
    if (rising ? second < 0 : second > 0) return b;
    return (order(items[a], items[c]) < 0) == rising ? c : a;
  };
  const size_t middle = items.size() / 2;
  const size_t last = items.size() - 1;
  if (items.size() == kFewItems) return middle;
  if (items.size() <= kManyItems) return median(0, middle, last);
  const size_t step = items.size() / 8;
  const auto around = [&](size_t centre) { return median(centre - step, centre, centre + step); };
  return median(around(step), around(middle), around(last - step));
}

struct PartSizes {
  size_t below;
  size_t above;
};

// Items equal to the pivot gather at both ends, and are then swapped into the middle.
PartSizes splitAroundPivot(Items items, ItemOrder order) {
  std::swap(items[0], items[choosePivot(items, order)]);
  const uint32_t pivot = items[0];
  size_t belowStart = 1;
  size_t aboveEnd = items.size();
  // Those from `low` up to `high` have yet to be looked at.
  size_t low = belowStart;
  size_t high = aboveEnd;
  while (low < high) {
    for (; low < high; ++low) {
      const auto side = order(items[low], pivot);
      if (side > 0) break;
      if (side == 0) std::swap(items[belowStart++], items[low]);
    }
    for (; low < high; --high) {
      const auto side = order(items[high - 1], pivot);
      if (side < 0) break;
      if (side == 0) std::swap(items[--aboveEnd], items[high - 1]);
    }
    if (low < high) std::swap(items[low++], items[--high]);
  }
  const auto swapEnds = [](Items part, size_t split) {
    const size_t count = std::min(split, part.size() - split);
    std::ranges::swap_ranges(part.first(count), part.last(count));
  };
  swapEnds(items.first(low), belowStart);
  swapEnds(items.subspan(low), aboveEnd - low);
  return {low - belowStart, aboveEnd - low};
}

}  // namespace

void sortWindow(Items items, IndexRange window, ItemOrder order) {
  std::vector<IndexRange> unsorted{{0, items.size()}};
  while (!unsorted.empty()) {
    const auto [first, count] = unsorted.back();
    unsorted.pop_back();
    if (first + count <= window.first || first >= window.first + window.count) continue;
    if (count < kFewItems) {
      sortByInsertion(items.subspan(first, count), order);
      continue;
    }
    const auto [below, above] = splitAroundPivot(items.subspan(first, count), order);
    unsorted.push_back({first, below});
    unsorted.push_back({first + count - above, above});
  }
}

}  // namespace kvlab::commands::generic
