#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::connection {

inline constexpr Flag kClientFlags = Flag::NoScript | Flag::Loading | Flag::Stale;

std::span<const Command> greetingCommands();
std::span<const Command> ownClientCommands();
std::span<const Command> clientListCommands();
std::span<const Command> clientControlCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands :
       {greetingCommands(), ownClientCommands(), clientListCommands(), clientControlCommands()}) {
    table.add("connection", commands);
  }
}

}  // namespace kvlab::commands::connection
