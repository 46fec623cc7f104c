#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::connection {

std::span<const Command> greetingCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands : {greetingCommands()}) {
    table.add("connection", commands);
  }
}

}  // namespace kvlab::commands::connection
