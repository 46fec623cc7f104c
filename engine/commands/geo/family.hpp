#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::geo {

inline void addCommands(CommandTable& /*table*/) {}

}  // namespace kvlab::commands::geo
