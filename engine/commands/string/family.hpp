#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::string {

std::span<const Command> readCommands();
std::span<const Command> setCommands();
std::span<const Command> counterCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands : {readCommands(), setCommands(), counterCommands()}) {
    table.add("string", commands);
  }
}

}  // namespace kvlab::commands::string
