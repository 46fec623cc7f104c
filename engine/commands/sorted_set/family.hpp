#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::sorted_set {

std::span<const Command> writeCommands();
std::span<const Command> readCommands();
std::span<const Command> rangeCommands();
std::span<const Command> popCommands();
std::span<const Command> algebraCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands :
       {writeCommands(), readCommands(), rangeCommands(), popCommands(), algebraCommands()}) {
    table.add("sorted-set", commands);
  }
}

}  // namespace kvlab::commands::sorted_set
