#pragma once

#include "keyspace/database.hpp"
#include "lab/report/json_writer.hpp"

namespace kvlab {

// How the keys would lie on three nodes that share the slots evenly, as `redis-cli --cluster create` has
// them.
void writeClusterShares(JsonWriter& json, const Database& db);

}  // namespace kvlab
