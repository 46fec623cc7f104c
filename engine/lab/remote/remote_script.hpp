#pragma once

#include "lab/script/reader.hpp"

namespace kvlab {

// Hands a script's statements to a host that runs them on a real server. web/core/remote.ts describes the
// JSON.
class RemoteScript {
 public:
  explicit RemoteScript(std::string script) : script_(std::move(script)), reader_(script_) {}
  RemoteScript(const RemoteScript&) = delete;
  RemoteScript& operator=(const RemoteScript&) = delete;
  ~RemoteScript() = default;

  // Moves on to the next statement, past any recorded output. "null" after the last.
  std::string next();
  // The current statement's command with its variables replaced. `round` counts from 1.
  std::string command(Millis now, int64_t round) const;

 private:
  std::string script_;
  ScriptReader reader_;
  std::optional<Statement> statement_;
};

}  // namespace kvlab
