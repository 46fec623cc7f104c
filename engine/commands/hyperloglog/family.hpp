#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::hyperloglog {

inline void addCommands(CommandTable& /*table*/) {}

}  // namespace kvlab::commands::hyperloglog
