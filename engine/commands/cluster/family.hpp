#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::cluster {

std::span<const Command> routingCommands();
std::span<const Command> slotCommands();
std::span<const Command> topologyCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands : {routingCommands(), slotCommands(), topologyCommands()})
    table.add("cluster", commands);
}

}  // namespace kvlab::commands::cluster
