#pragma once

#include "keyspace/keyspace.hpp"
#include "lab/report/json_writer.hpp"

namespace kvlab {

// The memory of the keys that begin with `prefix`, by their next segment: PrefixReport in web/core.
void writePrefixes(JsonWriter& json, const Keyspace& keyspace, int db, Bytes prefix);

}  // namespace kvlab
