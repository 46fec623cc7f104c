#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::server {

std::span<const Command> databaseCommands();
std::span<const Command> debugCommands();
std::span<const Command> memoryCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands : {databaseCommands(), debugCommands(), memoryCommands()}) {
    table.add("server", commands);
  }
}

}  // namespace kvlab::commands::server
