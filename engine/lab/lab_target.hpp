#pragma once

#include "lab/environment.hpp"

namespace kvlab {

// The lab as a script's target. It alone has the directives that look inside a server or make it fail.
class LabTarget final : public RunTarget {
 public:
  explicit LabTarget(Environment& environment) : environment_(environment) {}

  Millis now() const override { return environment_.now(); }
  TranscriptState* transcripts() override { return &environment_.transcripts(); }
  Bytes nodeFor(const Statement& statement, Bytes client) const override;

  std::vector<RunClient*> clients() const override;
  RunClient* find(Bytes name) const override { return environment_.clients().find(name); }
  RunClient* open(Bytes name) override { return environment_.clients().open(name); }
  bool disconnect(Bytes name) override;

  std::optional<Millis> advance(Millis duration, ShouldPause shouldPause) override;
  std::string obey(Statement& statement, Bytes client, const StepSink& sink, JsonWriter& fields) override;

  void collectMessages(StepSink& sink, size_t line) override {
    environment_.clients().collectMessages(sink, line);
  }

 private:
  // The client's node, or that of 'main' if there is no such client.
  Node& nodeOf(Bytes client) const;

  Environment& environment_;
};

}  // namespace kvlab
