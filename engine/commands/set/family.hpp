#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::set {

inline void addCommands(CommandTable& /*table*/) {}

}  // namespace kvlab::commands::set
