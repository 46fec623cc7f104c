#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::hyperloglog {

std::span<const Command> countCommands();
std::span<const Command> debugCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands : {countCommands(), debugCommands()}) table.add("hyperloglog", commands);
}

}  // namespace kvlab::commands::hyperloglog
