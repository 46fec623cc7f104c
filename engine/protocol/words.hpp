#pragma once

#include <expected>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace kvlab {

// One argument of a command line, as redis-cli and inline commands spell it: bare bytes, then perhaps a part
// in double quotes (with escapes) or single quotes, which must end the word.
struct Word {
  std::string text;
  // How much of `text` came before any quote.
  size_t bareLength = 0;
  bool quoted = false;
};

enum class WordFault { UnclosedQuote, TextAfterQuote };

// How many bytes at the start of `text` are one separator, 0 if none.
using SeparatorRule = size_t (*)(Bytes text);

inline size_t asciiSeparator(Bytes text) { return isSpace(text[0]) ? 1 : 0; }

void skipSeparators(Bytes& line, SeparatorRule separator);

// Consumes one word from `line`, which starts with it. On a fault, `line` is left at the place of the fault.
std::expected<Word, WordFault> takeWord(Bytes& line, SeparatorRule separator);

// All words of a line with plain separators; nothing on a fault.
std::optional<std::vector<std::string>> splitWords(Bytes line);

}  // namespace kvlab
