#pragma once

#include "nodes/topology.hpp"

namespace kvlab::analysis {

// An empty server of the dump's version. Values are read in its context, and commands are tried on them.
class ScratchServer {
 public:
  static constexpr Bytes kKey = "key";

  ScratchServer(const CommandTable& commands, Millis now) : topology_(commands, 1, now) {}

  Context& context() { return server_.context(); }

  // Holds a value under kKey until it is taken back, or a command deletes it.
  void put(std::unique_ptr<Value> value) { server_.database(0).put(kKey, std::move(value)); }
  std::unique_ptr<Value> take() { return server_.database(0).take(kKey).value; }

  // Runs a command, and gives the time that it would take on a real server.
  double microsOf(std::initializer_list<Bytes> words) {
    const double before = server_.lifetime().busyMicros;
    server_.execute(client_, {words.begin(), words.size()});
    std::string().swap(client_.output);
    return server_.lifetime().busyMicros - before;
  }

 private:
  Topology topology_;
  Server& server_ = topology_.first().server();
  Client& client_ = server_.connect();
};

// While it lives, no collection leaves its compact encoding.
class LiftedThresholds {
 public:
  explicit LiftedThresholds(Settings& settings) : settings_(settings) {
    for (size_t index = 0; index < kThresholds.size(); ++index)
      usual_[index] = std::exchange(settings.*kThresholds[index], INT32_MAX);
  }
  LiftedThresholds(const LiftedThresholds&) = delete;
  LiftedThresholds& operator=(const LiftedThresholds&) = delete;
  ~LiftedThresholds() {
    for (size_t index = 0; index < kThresholds.size(); ++index) settings_.*kThresholds[index] = usual_[index];
  }

 private:
  static constexpr std::array kThresholds{
      &Settings::hashMaxListpackEntries, &Settings::hashMaxListpackValue, &Settings::setMaxIntsetEntries,
      &Settings::setMaxListpackEntries,  &Settings::setMaxListpackValue,  &Settings::zsetMaxListpackEntries,
      &Settings::zsetMaxListpackValue};

  Settings& settings_;
  std::array<int64_t, kThresholds.size()> usual_{};
};

}  // namespace kvlab::analysis
