#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::bitmap {

inline void addCommands(CommandTable& /*table*/) {}

}  // namespace kvlab::commands::bitmap
