#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::geo {

std::span<const Command> placeCommands();
std::span<const Command> searchCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands : {placeCommands(), searchCommands()}) table.add("geo", commands);
}

}  // namespace kvlab::commands::geo
