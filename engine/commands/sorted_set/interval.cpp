#include "commands/sorted_set/interval.hpp"

#include "base/error.hpp"
#include "base/numbers.hpp"

namespace kvlab::commands::sorted_set {
namespace {

ScoredBound toScoreBound(Bytes word) {
  const bool exclusive = word.starts_with('(');
  const auto score = parseLenientDouble(word.substr(exclusive ? 1 : 0));
  if (!score) fail("ERR min or max is not a float");
  return {.at = {.score = *score}, .exclusive = exclusive};
}

ScoredBound toMemberBound(Bytes word) {
  if (untilNul(word) == "-") return {.kind = ScoredBound::Kind::BeforeAll};
  if (untilNul(word) == "+") return {.kind = ScoredBound::Kind::AfterAll};
  const bool exclusive = word.starts_with('(');
  if (!exclusive && !word.starts_with('[')) fail("ERR min or max not valid string range item");
  return {.kind = ScoredBound::Kind::Member, .at = {.member = word.substr(1)}, .exclusive = exclusive};
}

}  // namespace

ScoredInterval toScoreInterval(Bytes min, Bytes max) { return {toScoreBound(min), toScoreBound(max)}; }
ScoredInterval toMemberInterval(Bytes min, Bytes max) { return {toMemberBound(min), toMemberBound(max)}; }

}  // namespace kvlab::commands::sorted_set
