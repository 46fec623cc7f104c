#pragma once

#include "commands/geo/shape.hpp"
#include "runtime/call.hpp"
#include "types/sorted_set.hpp"

namespace kvlab::commands::geo {

// Which of the search commands is being read.
struct Dialect {
  // Where the centre and the shape are: right after the key, or among the options.
  enum class Area { PositionAndRadius, MemberAndRadius, InOptions };

  Area area;
  bool stores;
};

struct Query {
  enum class Order { AsFound, NearestFirst, FarthestFirst };

  // Null if the key is absent.
  const SortedSet* places = nullptr;
  Shape shape;
  Order order = Order::AsFound;
  std::optional<uint64_t> count;
  // Stop at the first `count` places found, not the nearest.
  bool any = false;
  bool withDistance = false;
  bool withHash = false;
  bool withPosition = false;
  std::optional<Key> destination;
  bool storesDistance = false;

  // Reads all of the call's arguments.
  static Query read(Call& call, Dialect dialect);
};

}  // namespace kvlab::commands::geo
