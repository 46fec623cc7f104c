#pragma once

#include <span>

#include "runtime/call.hpp"
#include "types/sorted_set_terms.hpp"

namespace kvlab {

// Does the work of ZADD, ZINCRBY and GEOADD, and replies. `countsUpdates` is their CH option.
void addScores(Call& call, Key key, std::span<const ScoredMember> entries, ScoreRule rule,
               bool countsUpdates);

}  // namespace kvlab
