#pragma once

#include "lab/report/json_writer.hpp"
#include "nodes/topology.hpp"

namespace kvlab {

// What each node holds, and what is on its way between them: NodeReport in web/core/engine-types.ts. It walks
// every key.
void writeNodeReport(JsonWriter& json, const Topology& topology);

}  // namespace kvlab
