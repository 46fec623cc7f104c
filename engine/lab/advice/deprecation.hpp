#pragma once

#include "lab/advice/advice.hpp"

namespace kvlab {

// What does today the job of a deprecated command that ran without an error. Empty if no command does.
Words modernWords(const Words& words);

}  // namespace kvlab
