#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::set {

std::span<const Command> readCommands();
std::span<const Command> writeCommands();
std::span<const Command> algebraCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands : {readCommands(), writeCommands(), algebraCommands()}) table.add("set", commands);
}

}  // namespace kvlab::commands::set
