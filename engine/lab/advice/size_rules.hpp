#pragma once

#include "lab/advice/advice.hpp"

namespace kvlab {

// Whether the command is one that can be costly, and has a cheaper kin.
bool hasSizeRule(const Command& command);

// For a command that ran without an error. Nothing if it met too little for its cost to matter.
std::optional<Advice> adviseOnSize(const Evidence& evidence, const Database& db);

}  // namespace kvlab
