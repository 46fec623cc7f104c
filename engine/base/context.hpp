#pragma once

#include <algorithm>
#include <optional>

#include "base/conversion.hpp"
#include "base/node_pool.hpp"
#include "base/process.hpp"
#include "base/random.hpp"
#include "base/settings.hpp"
#include "base/time.hpp"
#include "base/trace.hpp"
#include "base/work.hpp"

namespace kvlab {

// The state that all data structures of one server share, in place of globals. It outlives them all.
struct Context {
  explicit Context(uint64_t seed = 1, Millis start = 0) : random(seed), hashSeed(random.next()), now(start) {}

  Settings settings;
  const Profile& profile() const { return *settings.profile; }
  bool has(Quirk quirk) const { return profile().has(quirk); }

  WorkMeter work;
  NodePool nodes;
  Random random;
  uint64_t hashSeed;
  // The server's own clock, which is `skew` ahead of the lab's.
  Millis now;
  Millis skew = 0;
  // Null for a lab inside a page or a test.
  Process* process = nullptr;
  bool hasDumpFile() const { return isPrimary && process && process->hasDumpFile(); }
  // False for a replica, and for a primary that a failover has replaced.
  bool isPrimary = true;
  // A replica frees an expired key only when its primary says so. Until then it hides the key from clients.
  bool isReplica = false;
  // True while a write from the append-only log or from a primary is repeated.
  bool isReplaying = false;
  bool keepsExpiredData() const { return isReplica && !isReplaying; }
  // While the append-only log is replayed, `now` goes back to the time of each logged write. For eviction,
  // the keys must still count as last used at the restart.
  Millis restartedAt = 0;
  Millis momentOfUse() const { return std::max(now, restartedAt); }
  // True while a command that a script has called runs.
  bool isInScript = false;
  // False while a client that asked for CLIENT NO-TOUCH is served.
  bool recordsAccess = true;
  // The entry that the current command has just looked up for writing. Overwriting it must not count as a
  // second access for LRU and LFU.
  const void* soughtForWriting = nullptr;

  // Set when a hash table finishes a rehash and frees its old buckets. That changes memory usage, and even a
  // read can cause it.
  bool rehashEnded = false;

  // A value sets this when it changes its encoding. The write handle, which knows the key, reports it.
  std::optional<Conversion> conversion;

  // Null unless the current command is being traced for a picture.
  Tracer* tracer = nullptr;
  void beforeConversion(const Value& value) const {
    if (tracer) tracer->beforeConversion(value);
  }
};

}  // namespace kvlab
