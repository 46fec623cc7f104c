#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::hash {

inline void addCommands(CommandTable& /*table*/) {}

}  // namespace kvlab::commands::hash
