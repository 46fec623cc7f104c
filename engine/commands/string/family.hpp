#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::string {

std::span<const Command> readCommands();
std::span<const Command> setCommands();
std::span<const Command> setManyCommands();
std::span<const Command> lifetimeCommands();
std::span<const Command> rangeCommands();
std::span<const Command> counterCommands();
std::span<const Command> boundedCounterCommands();
std::span<const Command> subsequenceCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands :
       {readCommands(), setCommands(), setManyCommands(), lifetimeCommands(), rangeCommands(),
        counterCommands(), boundedCounterCommands(), subsequenceCommands()}) {
    table.add("string", commands);
  }
}

}  // namespace kvlab::commands::string
