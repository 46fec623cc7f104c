#pragma once

#include "runtime/command_spec.hpp"

namespace kvlab {

// The command as the slow log and MONITOR may show it: without passwords.
std::vector<Bytes> redacted(const Command& command, Argv argv);

}  // namespace kvlab
