#pragma once

#include <optional>

#include "lab/script/statement.hpp"

namespace kvlab {

// Parses a script or a transcript, one statement at a time. The text must outlive it.
class ScriptReader {
 public:
  explicit ScriptReader(Bytes text);

  // Skips blank lines and comments.
  std::optional<Statement> next();

 private:
  SourceLine takeLine();
  void readWords(Statement& statement, Bytes text);
  void readHeredocs(Statement& statement);
  // Returns true, and stops, at the first prompt outside a heredoc.
  bool findPrompt();

  Bytes rest_;
  size_t lineNumber_ = 0;
  bool isTranscript_ = false;
  bool isTooLong_ = false;
};

}  // namespace kvlab
