#pragma once

#include "base/text.hpp"

namespace kvlab {

// The Redis whose answers the engine gives. Clients choose their commands by it.
inline constexpr Bytes kRedisVersion = "8.8.0";

}  // namespace kvlab
