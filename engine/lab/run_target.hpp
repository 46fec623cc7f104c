#pragma once

#include "lab/script/statement.hpp"
#include "lab/step_builder.hpp"

namespace kvlab {

inline constexpr Bytes kMainClient = "main";

// A client that scripts speak through, by its name.
class RunClient {
 public:
  virtual ~RunClient() = default;

  virtual int db() const = 0;
  // Whether it can take another command at once.
  virtual bool isFree() const = 0;
  // The command that the server makes it wait in; null if it is not blocked.
  virtual const std::vector<std::string>* blockedIn() const = 0;
  // The builder of the Step for the command in flight.
  virtual StepBuilder* builder() const = 0;

  // It must be free. The builder gets the reply, whenever that comes.
  virtual void send(Argv argv, std::shared_ptr<StepBuilder> builder) = 0;
  // Lets time pass until it is no longer blocked. False if that never comes. After a pause it is still
  // blocked.
  virtual bool waitOut(ShouldPause shouldPause) = 0;
  // Stops waiting, with no reply.
  virtual void abandon() = 0;
};

// What a script runs on: the lab, or a real server.
class RunTarget {
 public:
  virtual ~RunTarget() = default;

  virtual bool isRealServer() const { return false; }
  virtual Millis now() const = 0;
  // It has asked something of its host, and the run must pause until that is done.
  virtual bool awaitsHost() const { return false; }
  // Null for a real server, whose replies are what they are.
  virtual TranscriptState* transcripts() { return nullptr; }

  // The node that a directive names, or else the one that the client would send to. Empty for a real server.
  virtual Bytes nodeFor(const Statement& /*statement*/, Bytes /*client*/) const { return {}; }

  // In order of appearance.
  virtual std::vector<RunClient*> clients() const = 0;
  virtual RunClient* find(Bytes name) const = 0;
  // Connects it, if it is new or was closed. Null if there are too many.
  virtual RunClient* open(Bytes name) = 0;
  // False if there is no such client.
  virtual bool disconnect(Bytes name) = 0;

  // Gives how much time has passed: less than `duration` at a pause, nothing if the clock cannot go so far.
  virtual std::optional<Millis> advance(Millis duration, ShouldPause shouldPause) = 0;
  // Does a directive about the server itself, and writes the fields of its result. Gives what redis-cli would
  // print for it, if anything. To refuse, it adds a remark to the statement.
  virtual std::string obey(Statement& statement, Bytes client, const StepSink& sink, JsonWriter& fields) = 0;

  // After a script's last line: lets messages that are still on their way arrive.
  virtual void drain() {}
  // Makes steps of what clients were sent unasked, such as published messages, in the order of their times.
  virtual void collectMessages(StepSink& sink, size_t line) = 0;
};

// Which client received some messages, and when.
struct Recipient {
  Bytes client;
  int db;
  size_t line;
  Millis at;
  Bytes node{};
};

inline Step messageStep(const StepSink& sink, const Recipient& recipient, Bytes frames) {
  return {.kind = Step::Kind::Message,
          .line = recipient.line,
          .client = std::string(recipient.client),
          .db = recipient.db,
          .node = std::string(recipient.node),
          .printed = printReplies(frames, sink.printing),
          .resp = sink.kept(frames),
          .startedAt = recipient.at,
          .endedAt = recipient.at};
}

}  // namespace kvlab
