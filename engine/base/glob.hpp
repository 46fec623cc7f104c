#pragma once

#include "base/text.hpp"

namespace kvlab {

enum class LetterCase { Matters, Ignored };

// Redis's dialect: * ? [a-c] [^a] and \, over bytes. Takes time in proportion to pattern × text at worst.
// As in Redis, only the empty pattern matches the empty text; callers that mean "*" as "all" say so
// themselves.
bool globMatches(Bytes pattern, Bytes text, LetterCase letterCase = LetterCase::Matters);

// For KEYS and the SCAN family.
inline bool keyPatternMatches(Bytes pattern, Bytes text) {
  return pattern == "*" || globMatches(pattern, text);
}

}  // namespace kvlab
