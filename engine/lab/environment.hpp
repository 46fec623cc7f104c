#pragma once

#include "commands/families.hpp"
#include "lab/script_clients.hpp"

namespace kvlab {

struct LabOptions {
  uint64_t seed = 1;
  Millis start = 0;
  // A clock that follows real time is not turned back by `:reset`.
  bool runningClock = false;
  // From 1 to limits::kDatabases.
  int databases = 16;
};

// A lab's nodes and named clients, with what `:reset` needs to make them anew.
class Environment {
 public:
  explicit Environment(const LabOptions& options) : options_(options) {
    state_.emplace(commands_, options_, ports_);
  }

  Topology& topology() { return state_->topology; }
  const Topology& topology() const { return state_->topology; }
  ScriptClients& clients() { return state_->clients; }
  const ScriptClients& clients() const { return state_->clients; }
  // That of 'main': the one that reports look at, and that a dump is loaded into.
  Node& node() const { return clients().all()[0]->nextNode(); }
  Server& server() const { return node().server(); }
  TranscriptState& transcripts() { return transcripts_; }
  const CommandTable& commands() const { return commands_; }
  // Both last through a reset. The first keeps the data, settings and clients; if the other server cannot
  // hold some key, it gives that key's name and changes nothing.
  std::optional<std::string> answerAs(const Profile& profile);
  void deny(std::vector<std::string> names) { commands_.deny(std::move(names)); }
  // A directive or a command that sets the lab up, and is repeated after each reset. Gives what is wrong with
  // it, if anything: a diagnostic in JSON for a directive, an error reply for a command.
  std::string setUp(Argv words);
  Ports& ports() { return ports_; }

  Millis now() const { return topology().now(); }
  Millis startedAt() const { return options_.start; }
  // How many resets there have been.
  uint32_t generation() const { return generation_; }

  bool hasRunningClock() const { return options_.runningClock; }
  void setRunningClock(bool running) { options_.runningClock = running; }

  bool hasProcess() const { return process_ != nullptr; }
  bool hasDumpFile() const { return process_ && process_->hasDumpFile(); }
  void attach(Process& process) {
    process_ = &process;
    topology().attach(process);
  }

  void reset() { resetAt(options_.runningClock ? now() : options_.start); }

  void resetAt(Millis start);

 private:
  struct State {
    State(const CommandTable& commands, const LabOptions& options, const Ports& ports)
        : topology(commands, options.seed, options.start, &ports) {
      topology.first().server().context().settings.databases = options.databases;
    }

    Topology topology;
    ScriptClients clients{topology};
  };

  std::string apply(Argv words);

  LabOptions options_;
  Ports ports_;
  std::vector<std::vector<std::string>> setup_;
  Process* process_ = nullptr;
  // A copy, which the servers refer to.
  CommandTable commands_ = commands::commandTable();
  // Outside `state_`, since a run may hold on to it across a reset.
  TranscriptState transcripts_;
  std::optional<State> state_;
  uint32_t generation_ = 0;
};

}  // namespace kvlab
