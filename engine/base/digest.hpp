#pragma once

#include <cstdint>

#include "base/text.hpp"

namespace kvlab {

// Spreads keys over buckets. Redis seeds its own hash at random, so no order of its tables is there to match.
uint32_t tableHash(Bytes bytes, uint64_t seed);

// XXH3, which DIGEST shows.
uint64_t contentDigest(Bytes bytes);

}  // namespace kvlab
