#pragma once

#include <string>

#include "base/text.hpp"

namespace kvlab::lua {

// The name of a script.
std::string sha1Hex(Bytes bytes);

}  // namespace kvlab::lua
