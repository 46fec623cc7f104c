#pragma once

#include <optional>

#include "base/time.hpp"
#include "protocol/request_reader.hpp"

namespace kvlab {

// A change to the data, in a form that has the same result on a copy of that data at the same moment.
struct Effect {
  enum class Kind : uint8_t {
    // A client's command, or one that stands for it.
    Write,
    // A command that nobody asked for: the DEL of an expired or evicted key, a read that tidied up.
    Upkeep,
    // The one word is a key, whose expired fields were freed.
    FieldExpiry,
  };

  // The bits of Lua's `redis.set_repl`.
  static constexpr uint8_t kToLog = 1;
  static constexpr uint8_t kToReplica = 2;

  Kind kind;
  Millis at;
  int db;
  Argv argv;
  uint8_t targets = kToLog | kToReplica;
};

// A place in the stream of effects, counted in bytes.
struct EffectMark {
  uint64_t offset = 0;
  Millis at = 0;
};

// What lies beyond a server's memory: its disk and its replica.
class EffectSink {
 public:
  virtual ~EffectSink() = default;

  // Returns the offset of the effect's end. Must not look at the keyspace, which is in the middle of a
  // change.
  virtual uint64_t record(const Effect& effect) = 0;
  // A request has been dealt with, and the data is whole.
  virtual void settle() = 0;
  virtual std::optional<Millis> nextAlarm() const = 0;
  // No client can look before `unseenUntil`.
  virtual void ring(Millis unseenUntil) = 0;
  // A command has held the server up past a tick of the background cycle.
  virtual void missedTick() = 0;
  // The last snapshot that was written in the background did not reach the disk.
  virtual bool hasSaveFailed() const = 0;
};

}  // namespace kvlab
