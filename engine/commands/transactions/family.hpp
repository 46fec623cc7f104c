#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::transactions {

std::span<const Command> transactionCommands();

inline void addCommands(CommandTable& table) { table.add("transactions", transactionCommands()); }

}  // namespace kvlab::commands::transactions
