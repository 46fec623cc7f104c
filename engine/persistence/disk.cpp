#include "persistence/disk.hpp"

#include <utility>

namespace kvlab {

std::optional<Millis> Disk::nextSave() const {
  return snapshot_.dueAt(*server_).transform(
      [&](Millis due) { return std::max(due, tickAfter(server_->now())); });
}

std::optional<Millis> Disk::nextAlarm() const {
  const std::optional<Millis> alarm = earlier(nextSave(), nextFlush());
  return log_ && log_->needsRewrite(settings()) ? earlier(alarm, tickAfter(server_->now())) : alarm;
}

rdb::Timing Disk::timingOfExport(std::optional<Millis> realTime) const {
  using Clock = rdb::Timing::Clock;
  if (!realTime) return {Clock::Lab, loadedShift_.value_or(0)};
  const bool isClockSimulated = !hasDatedFile_ && server_->now() < *realTime;
  if (isClockSimulated && !loadedShift_ && !rdb::holdsTimestamps(server_->keyspace())) return {Clock::None};
  const Millis shift = loadedShift_.value_or(*realTime - server_->now());
  return {server_->now() + shift < *realTime ? Clock::Lab : Clock::Real, shift};
}

std::string Disk::exportFile(std::optional<Millis> realTime, const Profile* format) const {
  return rdb::save(*server_, {.timing = timingOfExport(realTime), .format = format});
}

bool Disk::writeSnapshot(SnapshotFile::Writer writer) {
  const Context& context = server_->context();
  rdb::SaveOptions options{.countsWork = writer == SnapshotFile::Writer::MainThread};
  if (context.hasDumpFile()) {
    options.timing = timingOfExport(context.process->realTime());
    options.format = context.process->dumpFormat();
  }
  if (options.format && options.format != &context.profile() &&
      rdb::firstKeyBeyond(server_->keyspace(), *options.format))
    return false;
  std::string file = rdb::save(*server_, options);
  if (context.hasDumpFile() && !context.process->writeDumpFile(file)) return false;
  snapshot_.replace(*server_, std::move(file), options.timing ? options.timing->shift : 0);
  return true;
}

bool Disk::save(SnapshotFile::Writer writer) {
  if (!writeSnapshot(writer)) return false;
  server_->countSaves(1);
  return true;
}

void Disk::saveInBackground() {
  if (!save()) snapshot_.noteFailure(server_->now());
}

rdb::LoadReport Disk::load(std::string file) {
  const rdb::Header header = rdb::peekHeader(file);
  const Millis shift = header.shiftFor(server_->now());
  rdb::LoadReport report = rdb::load(
      *server_, file, {.oneDatabase = settings().cluster, .keepsFrequencies = true, .shift = shift});
  loadedShift_ = rdb::holdsTimestamps(server_->keyspace()) ? std::optional(shift) : std::nullopt;
  hasDatedFile_ = header.opensAt().has_value();
  snapshot_.replace(*server_, std::move(file), shift);
  return report;
}

void Disk::reload(rdb::LoadOptions::Present present) {
  rdb::load(*server_, snapshot_.bytes(),
            {.present = present, .isLimited = false, .shift = snapshot_.shift()});
  if (present == rdb::LoadOptions::Present::Dropped) snapshot_.unsaved() = {};
}

void Disk::restartLog(uint64_t offset) {
  if (log_) log_.emplace(*server_, offset);
}

void Disk::record(const Effect& effect, uint64_t offset) {
  if (!std::exchange(nextEffectIsSaved_, false)) snapshot_.unsaved().add(effect);
  if (log_) log_->append(effect, server_->context(), offset);
}

bool Disk::settle(uint64_t offset) {
  // Once all keys are gone, as after FLUSHALL, the loaded file's shift applies to nothing.
  if (loadedShift_ && server_->keyspace().keyCount() == 0) loadedShift_.reset();
  const bool logSwitched = log_.has_value() != (settings().appendOnly != 0);
  if (std::exchange(savesSoon_, false)) saveInBackground();
  if (std::exchange(rewritesSoon_, false) || (log_ ? log_->isOverLimit() : logSwitched)) rewrite(offset);
  if (settings().appendOnly == 0) log_.reset();
  if (log_ && nextFlush().value_or(kEndOfTime) <= server_->now()) log_->flush(settings());
  const bool fsyncSwitched = std::exchange(lastFsync_, settings().fsync()) != settings().fsync();
  return logSwitched || fsyncSwitched;
}

void Disk::tick(uint64_t offset, Millis unseenUntil) {
  const bool rewrites = log_ && log_->needsRewrite(settings());
  if (isSaveDue()) {
    saveInBackground();
    // A rewrite can unblock a client in WAITAOF, which could then observe the saves, so none may be skipped.
    if (!rewrites) snapshot_.skipUnseenSaves(*server_, unseenUntil);
  }
  if (rewrites) rewrite(offset);
}

void Disk::rewrite(uint64_t offset) {
  server_->countRewrite();
  if (settings().appendOnly == 0) return;
  log_.emplace(*server_, offset);
  server_->retryKeylessWaits();
}

WriteList Disk::recover(Server& next) {
  if (log_) {
    WriteList lost = log_->recover(next);
    snapshot_.unsaved().dropLast(lost.count());
    return lost;
  }
  if (!snapshot_.bytes().empty()) rdb::loadCopy(next, snapshot_.bytes(), {.shift = snapshot_.shift()});
  return std::exchange(snapshot_.unsaved(), {});
}

void Disk::noteRestart(Server& next) {
  server_ = &next;
  snapshot_.noteRestart(next.now());
}

void Disk::shutDown() {
  if (!settings().savePoints.empty()) saveInBackground();
  if (log_) log_->flush(settings());
}

void Disk::copyTimingOf(const Disk& other) {
  loadedShift_ = other.loadedShift_;
  hasDatedFile_ = other.hasDatedFile_;
}

void Disk::takeOverFrom(const Disk& former, const WriteList& writes, uint64_t offset) {
  copyTimingOf(former);
  lastFsync_ = settings().fsync();
  if (snapshot_.bytes().empty()) snapshot_.unsaved() = writes;
  // The replica's disk gets a snapshot and a log only if they are configured.
  if (!settings().savePoints.empty()) writeSnapshot();
  if (settings().appendOnly != 0) log_.emplace(*server_, offset);
}

}  // namespace kvlab
