#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::stream {

inline void addCommands(CommandTable& /*table*/) {}

}  // namespace kvlab::commands::stream
