#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::bitmap {

std::span<const Command> bitCommands();
std::span<const Command> scanCommands();
std::span<const Command> combineCommands();
std::span<const Command> fieldCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands : {bitCommands(), scanCommands(), combineCommands(), fieldCommands()}) {
    table.add("bitmap", commands);
  }
}

}  // namespace kvlab::commands::bitmap
