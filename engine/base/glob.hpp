#pragma once

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/work.hpp"

namespace kvlab {

enum class LetterCase { Matters, Ignored };

// Redis's dialect: * ? [a-c] [^a] and \, over bytes. That takes pattern × text steps at worst, so a match
// that passes the limit is none. As in Redis, only the empty pattern matches the empty text; callers that
// take "*" for "all" say so themselves.
bool globMatches(Bytes pattern, Bytes text, LetterCase letterCase = LetterCase::Matters);

// The same, counting work as KeyPattern does.
bool globMatches(Bytes pattern, Bytes text, WorkMeter& work);

inline bool keyPatternMatches(Bytes pattern, Bytes text) {
  return pattern == "*" || globMatches(pattern, text);
}

// The pattern of KEYS or the SCAN family, with one limit for all the names that it is tried on.
class KeyPattern {
 public:
  explicit KeyPattern(Bytes pattern) : pattern_(pattern) {}

  // Counts work only for a pattern that is far slower than the name is long. Throws CommandError past the
  // limit.
  bool matches(Bytes name, WorkMeter& work);

 private:
  Bytes pattern_;
  int64_t stepsLeft_ = limits::kGlobSteps;
};

}  // namespace kvlab
