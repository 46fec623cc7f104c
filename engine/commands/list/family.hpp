#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::list {

inline void addCommands(CommandTable& /*table*/) {}

}  // namespace kvlab::commands::list
