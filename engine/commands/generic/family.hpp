#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::generic {

std::span<const Command> keyCommands();
std::span<const Command> expiryCommands();
std::span<const Command> listingCommands();
std::span<const Command> objectCommands();
std::span<const Command> transferCommands();
std::span<const Command> serializedCommands();
std::span<const Command> sortCommands();
std::span<const Command> waitCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands : {keyCommands(), expiryCommands(), listingCommands(), objectCommands(),
                              transferCommands(), serializedCommands(), sortCommands(), waitCommands()}) {
    table.add("generic", commands);
  }
}

}  // namespace kvlab::commands::generic
