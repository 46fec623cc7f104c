#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::stream {

std::span<const Command> addingCommands();
std::span<const Command> rangeCommands();
std::span<const Command> readCommands();
std::span<const Command> removalCommands();
std::span<const Command> groupCommands();
std::span<const Command> pendingCommands();
std::span<const Command> claimCommands();
std::span<const Command> infoCommands();
std::span<const Command> producerCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands :
       {addingCommands(), rangeCommands(), readCommands(), removalCommands(), groupCommands(),
        pendingCommands(), claimCommands(), infoCommands(), producerCommands()}) {
    table.add("stream", commands);
  }
}

}  // namespace kvlab::commands::stream
