#pragma once

#include "keyspace/database.hpp"
#include "lab/report/json_writer.hpp"

namespace kvlab {

// The sizes that a key has had: a list of GrowthSample in web/core, empty if none are on record.
inline void writeGrowth(JsonWriter& json, const Database& db, Bytes key) {
  const auto list = json.array();
  const GrowthCurve* curve = db.growthOf(key);
  if (!curve) return;
  for (const GrowthCurve::Sample& sample : curve->samples()) {
    const auto object = json.object();
    json.field("change", sample.change);
    json.field("length", sample.size.length);
    json.field("bytes", sample.size.bytes);
    json.field("encoding", sample.size.encoding);
  }
}

}  // namespace kvlab
