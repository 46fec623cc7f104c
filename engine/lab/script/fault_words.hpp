#pragma once

#include "lab/script/statement.hpp"
#include "runtime/faults.hpp"

namespace kvlab {

// What a `:fault` asks for.
struct FaultRequest {
  Fault fault;
  // `:fault off [name]`
  bool removes = false;
};

// Reads its settings, each "name value", "name=value" or a bare switch. A fault in them becomes a remark.
FaultRequest readFault(Statement& statement);

}  // namespace kvlab
