#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands {

// Every command that the engine has.
CommandTable makeCommandTable();

}  // namespace kvlab::commands
