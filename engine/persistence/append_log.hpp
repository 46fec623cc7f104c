#pragma once

#include "persistence/effect_log.hpp"
#include "persistence/write_list.hpp"

namespace kvlab {

// The time at which a write made at `moment` reaches the disk.
Millis flushTime(Fsync policy, Millis moment);

// The append-only file (AOF): a base snapshot, followed by the effects (logged writes) since. The most recent
// effects may not have reached the disk yet.
class AppendLog {
 public:
  // Takes the server's current data as the base. `offset` is its current replication offset.
  AppendLog(Server& server, uint64_t offset);

  uint64_t baseBytes() const { return base_.size(); }
  // The file's size, with the effects counted as RESP.
  uint64_t bytes() const { return base_.size() + (writtenOffset_ - baseOffset_); }
  bool needsRewrite(const Settings& settings) const;
  bool isOverLimit() const;

  void append(const Effect& effect, const Context& context, uint64_t offset);
  // When the next flush is due; nullopt if everything is on the disk.
  std::optional<Millis> nextFlush(const Settings& settings) const;
  void flush(const Settings& settings);
  // The offset of the server's last fsync. The kernel's own flushes do not advance it.
  uint64_t confirmedOffset() const { return confirmedOffset_; }

  // Recovers after a crash: drops the writes that had not reached the disk and returns them, and loads the
  // rest into `server`, which must not be serving clients yet.
  WriteList recover(Server& server);

 private:
  std::string base_;
  Millis baseAt_;
  EffectLog effects_;
  size_t flushedPosition_ = 0;
  // When the oldest effect that is not on the disk was written.
  std::optional<Millis> unflushedSince_;
  uint64_t baseOffset_;
  uint64_t writtenOffset_;
  uint64_t flushedOffset_;
  uint64_t confirmedOffset_;
};

}  // namespace kvlab
