#include "persistence/append_log.hpp"

#include <utility>

#include "base/limits.hpp"
#include "persistence/rdb/rdb.hpp"

namespace kvlab {

Millis flushTime(Fsync policy, Millis moment) {
  // Linux's default for how long a written page may stay in memory.
  constexpr Millis kKernelDelay = 30'000;
  switch (policy) {
    case Fsync::Always:
      return moment;
    case Fsync::EverySecond:
      return (moment / 1000 + 1) * 1000;
    case Fsync::Never:
      return moment + kKernelDelay;
  }
  std::unreachable();
}

AppendLog::AppendLog(Server& server, uint64_t offset)
    : base_(rdb::save(server)),
      baseAt_(server.now()),
      baseOffset_(offset),
      writtenOffset_(offset),
      flushedOffset_(offset),
      confirmedOffset_(offset) {}

bool AppendLog::needsRewrite(const Settings& settings) const {
  return settings.autoAofRewritePercentage > 0 && std::cmp_greater(bytes(), settings.autoAofRewriteMinSize) &&
         std::cmp_greater_equal(bytes() * 100 / baseBytes() - 100, settings.autoAofRewritePercentage);
}

bool AppendLog::isOverLimit() const { return effects_.size() > limits::kEffectBytes; }

void AppendLog::append(const Effect& effect, const Context& context, uint64_t offset) {
  if ((effect.targets & Effect::kToLog) != 0) effects_.append(effect, context, offset);
  writtenOffset_ = offset;
  if (!unflushedSince_) unflushedSince_ = effect.at;
}

std::optional<Millis> AppendLog::nextFlush(const Settings& settings) const {
  return unflushedSince_.transform([&](Millis since) { return flushTime(settings.fsync(), since); });
}

void AppendLog::flush(const Settings& settings) {
  flushedPosition_ = effects_.size();
  flushedOffset_ = writtenOffset_;
  if (settings.fsync() != Fsync::Never) confirmedOffset_ = writtenOffset_;
  unflushedSince_.reset();
}

WriteList AppendLog::recover(Server& server) {
  WriteList lost;
  effects_.forEachFrom(flushedPosition_, [&](const Effect& effect) { lost.add(effect); });
  effects_.truncate(flushedPosition_);
  unflushedSince_.reset();
  // The offsets of the lost writes are not reused, so they must not count in the file's size.
  baseOffset_ += writtenOffset_ - flushedOffset_;
  confirmedOffset_ = flushedOffset_ = writtenOffset_;

  const Millis now = std::exchange(server.context().now, baseAt_);
  server.context().restartedAt = now;
  rdb::loadCopy(server, base_, {.keepExpired = true});
  effects_.replay(server, kEndOfTime);
  server.context().now = now;
  return lost;
}

}  // namespace kvlab
