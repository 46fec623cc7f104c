#pragma once

#include "persistence/append_log.hpp"
#include "persistence/rdb/rdb.hpp"
#include "persistence/snapshot_file.hpp"

namespace kvlab {

// A server's disk, held in memory: its snapshot and its append-only log. Writing a snapshot or rewriting the
// log takes no time. If the process has a dump file, every snapshot goes there too.
//
// An `offset` is the server's replication offset. Any method that copies the data may throw
// std::bad_alloc.
class Disk {
 public:
  explicit Disk(Server& server) : server_(&server), snapshot_(server.now()) {}

  const SnapshotFile& snapshot() const { return snapshot_; }
  const std::optional<AppendLog>& log() const { return log_; }

  // When the next save, the next flush, or any disk event is due, if nothing more is written.
  std::optional<Millis> nextSave() const;
  std::optional<Millis> nextFlush() const { return log_ ? log_->nextFlush(settings()) : std::nullopt; }
  std::optional<Millis> nextAlarm() const;

  // A file for use outside the lab. Given `realTime`, its timestamps are shifted so that a real server finds
  // the times to live that the lab shows. If timestamps were loaded from a file, that file's shift is used.
  // `format` is as in rdb::SaveOptions.
  std::string exportFile(std::optional<Millis> realTime, const Profile* format = nullptr) const;
  // Renews the snapshot. False, with the old one kept, if the dump file cannot be written.
  bool writeSnapshot(SnapshotFile::Writer writer = SnapshotFile::Writer::Background);
  // The same, counted in INFO.
  bool save(SnapshotFile::Writer writer = SnapshotFile::Writer::Background);
  // Saves in the middle of a write command that has changed the data but not yet emitted its effect. That
  // effect then does not count as unsaved.
  void saveWithinWrite() { nextEffectIsSaved_ = writeSnapshot(); }
  // These defer the work to the end of the request, so that no snapshot holds half of a transaction.
  void saveSoon() { savesSoon_ = true; }
  void saveSoonIfDue() { savesSoon_ |= isSaveDue(); }
  void rewriteSoon() { rewritesSoon_ = true; }

  // Loads a file, which becomes the snapshot. Throws an rdb::Fault, with nothing changed.
  rdb::LoadReport load(std::string file);
  // Marks the loaded data as the server's own, so that an export does not reuse the loaded file's shift.
  void adoptLoadedData() { loadedShift_.reset(); }
  // Makes the snapshot that of the data as it is, if there is one, without writing a dump file.
  void replaceSnapshot(std::string file) {
    if (!snapshot_.bytes().empty()) snapshot_.replace(*server_, std::move(file), 0);
  }
  // Loads the snapshot. Throws as `load` does.
  void reload(rdb::LoadOptions::Present present);
  // Gives the log a new base snapshot, after the data was replaced without effects, as by loading a file.
  void restartLog(uint64_t offset);
  void dropLog() { log_.reset(); }

  void record(const Effect& effect, uint64_t offset);
  // Runs the save or rewrite that was deferred to the end of a request. True if that may change when a
  // WAITAOF ends.
  bool settle(uint64_t offset);
  // The background cycle: save points, and the log's rewriting. No client runs before `unseenUntil`, so saves
  // that would be overwritten by then may be skipped.
  void tick(uint64_t offset, Millis unseenUntil);

  // Loads what has reached the disk into a server that is not yet in service. Returns the writes that had
  // not.
  WriteList recover(Server& next);
  // Attaches the disk to the restarted server.
  void noteRestart(Server& next);
  // What SHUTDOWN does: a snapshot if there are save points, and a flush of the log.
  void shutDown();
  // For data that comes from another disk's server, so that an export shifts its timestamps alike.
  void copyTimingOf(const Disk& other);
  // Sets up the disk of a promoted replica. `writes` are those that produced the replica's data.
  void takeOverFrom(const Disk& former, const WriteList& writes, uint64_t offset);

 private:
  const Settings& settings() const { return server_->context().settings; }
  rdb::Timing timingOfExport(std::optional<Millis> realTime) const;
  bool isSaveDue() const { return snapshot_.dueAt(*server_).value_or(kEndOfTime) <= server_->now(); }
  void saveInBackground();
  void rewrite(uint64_t offset);

  Server* server_;
  SnapshotFile snapshot_;
  std::optional<AppendLog> log_;
  // Set once a file with timestamps has been loaded: how far they are ahead of the lab's clock.
  std::optional<Millis> loadedShift_;
  // The data came from a file that says when it was saved.
  bool hasDatedFile_ = false;
  bool nextEffectIsSaved_ = false;
  bool savesSoon_ = false;
  bool rewritesSoon_ = false;
  Fsync lastFsync_ = Fsync::EverySecond;
};

}  // namespace kvlab
