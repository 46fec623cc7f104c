#pragma once

#include <optional>

#include "base/time.hpp"
#include "lab/script/statement.hpp"
#include "protocol/request_reader.hpp"

namespace kvlab {

struct Variables {
  Millis now = 0;
  // Only inside `:repeat`.
  std::optional<int64_t> iteration;
};

// A statement's command, with $now, $now_ms and $i replaced outside quotes. The rounds of a `:repeat`
// allocate nothing.
class CommandWords {
 public:
  // The statement must outlive each use.
  void read(const Statement& statement);
  // Valid until the next call.
  Argv expand(const Variables& variables);

 private:
  std::span<const ScriptWord> words_;
  std::vector<Bytes> argv_;
  // The positions of the words that may have a variable, and room for all that they can become.
  std::vector<size_t> changing_;
  std::string room_;
};

// The first variable that quotes keep from being replaced; empty if there is none.
Bytes quotedVariable(const Word& word, bool insideRepeat);

}  // namespace kvlab
