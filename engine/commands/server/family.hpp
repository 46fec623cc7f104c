#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::server {

inline constexpr Flag kAdminFlags = Flag::Admin | Flag::NoScript | Flag::Loading | Flag::Stale;

std::span<const Command> catalogueCommands();
std::span<const Command> configCommands();
std::span<const Command> databaseCommands();
std::span<const Command> debugCommands();
std::span<const Command> debugDataCommands();
std::span<const Command> infoCommands();
std::span<const Command> memoryCommands();
std::span<const Command> observationCommands();
std::span<const Command> persistenceCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands :
       {catalogueCommands(), configCommands(), databaseCommands(), debugCommands(), debugDataCommands(),
        infoCommands(), memoryCommands(), observationCommands(), persistenceCommands()}) {
    table.add("server", commands);
  }
}

}  // namespace kvlab::commands::server
