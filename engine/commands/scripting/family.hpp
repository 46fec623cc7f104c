#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::scripting {

std::span<const Command> runCommands();
std::span<const Command> scriptCommands();
std::span<const Command> functionCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands : {runCommands(), scriptCommands(), functionCommands()}) {
    table.add("scripting", commands);
  }
}

}  // namespace kvlab::commands::scripting
