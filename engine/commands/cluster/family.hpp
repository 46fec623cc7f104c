#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::cluster {

std::span<const Command> routingCommands();

inline void addCommands(CommandTable& table) { table.add("cluster", routingCommands()); }

}  // namespace kvlab::commands::cluster
