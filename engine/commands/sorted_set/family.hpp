#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::sorted_set {

inline void addCommands(CommandTable& /*table*/) {}

}  // namespace kvlab::commands::sorted_set
