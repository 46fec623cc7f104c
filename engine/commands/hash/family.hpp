#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::hash {

std::span<const Command> readCommands();
std::span<const Command> listingCommands();
std::span<const Command> writeCommands();
std::span<const Command> expiryCommands();
std::span<const Command> combinedCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands :
       {readCommands(), listingCommands(), writeCommands(), expiryCommands(), combinedCommands()}) {
    table.add("hash", commands);
  }
}

}  // namespace kvlab::commands::hash
