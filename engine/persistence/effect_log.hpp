#pragma once

#include <array>
#include <string>
#include <vector>

#include "runtime/server.hpp"

namespace kvlab {

// A sequence of effects (logged writes), serialised into one buffer, each with the settings that its result
// depends on. The append-only log and the replication link both use it.
class EffectLog {
 public:
  // A position in the log is a byte offset, and is valid until `drop`.
  size_t size() const { return bytes_.size() - start_; }
  bool empty() const { return size() == 0; }
  // When the first effect was made, on the lab's clock. The log must not be empty.
  Millis firstTime() const;

  // `context` is that of the server that made it.
  void append(const Effect& effect, const Context& context, uint64_t offset);
  void truncate(size_t position) { bytes_.resize(start_ + position); }
  void drop(size_t position);

  void forEachFrom(size_t position, FunctionRef<void(const Effect&)> visit) const;

  struct Progress {
    size_t position = 0;
    uint64_t offset = 0;
    uint64_t writes = 0;
  };
  // Applies the effects made up to `until`, on the lab's clock, to a server that is between commands.
  Progress replay(Server& server, Millis until) const;

 private:
  // The settings that can change a write's result. Redis logs such a command rewritten to its exact outcome;
  // this log stores the settings with it instead, and restores them for the replay.
  static constexpr std::array kReplaySettings{&Settings::streamNodeMaxEntries, &Settings::streamNodeMaxBytes,
                                              &Settings::streamIdmpDuration,   &Settings::streamIdmpMaxsize,
                                              &Settings::hllSparseMaxBytes,    &Settings::protoMaxBulkLen};
  using ReplaySettings = std::array<int64_t, kReplaySettings.size()>;

  struct Header {
    EffectMark mark;
    Millis skew;
    uint32_t words;
    uint32_t settings;
    Effect::Kind kind;
    uint8_t db;
  };

  // Advances `position` to the next effect.
  Header read(size_t& position, std::vector<Bytes>& argv) const;

  std::string bytes_;
  size_t start_ = 0;
  std::vector<ReplaySettings> settings_;
};

}  // namespace kvlab
