#pragma once

#include <span>
#include <string>
#include <vector>

#include "runtime/server.hpp"

namespace kvlab {

class StepBuilder;

// Records what pictures need and cannot recover after a command: its trace, and how
// its keys looked before they changed their encoding.
class TraceRecorder final : public Tracer {
 public:
  // A key as it was, as JSON.
  struct Past {
    std::string key;
    Bytes form;
    std::string json;
  };

  // Whether the last command that it followed ran there.
  bool isOf(const Server& server) const { return server_ == &server; }

  // Call it just before the builder's command runs.
  void follow(const StepBuilder& builder, Server& server, const Client& client, const Command& command,
              Argv argv);

  const Trace& lastTrace() const { return trace_; }
  // Empty if there has been no command.
  Bytes command() const { return command_; }
  // The first few, and only short ones.
  std::span<const std::string> words() const { return words_; }
  int db() const { return db_; }
  // Null unless the key converted.
  const Past* pastOf(int db, Bytes key) const;

 private:
  void beforeConversion(const Value& value) override;
  Trace* trace() override { return isTracing_ ? &trace_ : nullptr; }

  Server* server_ = nullptr;
  Trace trace_;
  bool isTracing_ = false;
  Bytes command_;
  std::vector<std::string> words_;
  int db_ = 0;
  // The first few keys that the command named.
  std::vector<Past> keys_;
};

}  // namespace kvlab
