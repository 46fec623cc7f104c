#pragma once

#include <optional>

#include "base/time.hpp"
#include "protocol/words.hpp"

namespace kvlab {

struct Variables {
  Millis now = 0;
  // Only inside `:repeat`.
  std::optional<int64_t> iteration;
};

// Writes the word to `out`, with $now, $now_ms and $i replaced in its unquoted part.
void expandWord(const Word& word, const Variables& variables, std::string& out);

// The first variable that quotes keep from being replaced; empty if there is none.
Bytes quotedVariable(const Word& word, bool insideRepeat);

}  // namespace kvlab
