#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::list {

std::span<const Command> pushCommands();
std::span<const Command> popCommands();
std::span<const Command> moveCommands();
std::span<const Command> readCommands();
std::span<const Command> editCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands :
       {pushCommands(), popCommands(), moveCommands(), readCommands(), editCommands()}) {
    table.add("list", commands);
  }
}

}  // namespace kvlab::commands::list
