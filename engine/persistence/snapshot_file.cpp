#include "persistence/snapshot_file.hpp"

#include <utility>

#include "persistence/rdb/rdb.hpp"

namespace kvlab {

void SnapshotFile::save(Server& server, Writer writer) {
  replace(server, writer == Writer::MainThread ? rdb::saveAsWork(server) : rdb::save(server));
}

void SnapshotFile::replace(Server& server, std::string file) {
  bytes_ = std::move(file);
  savedAt_ = server.now();
  unsaved_ = {};
  server.forgetChanges();
}

std::optional<Millis> SnapshotFile::dueAt(const Server& server) const {
  std::optional<Millis> due;
  for (const auto [seconds, changes] : server.context().settings.savePoints) {
    if (server.keyspace().stats.changes < changes || std::cmp_greater(seconds, kEndOfTime / 1000)) continue;
    // Redis compares whole seconds, and wants more of them than the point names.
    due = earlier(due, (savedAt_ / 1000 + static_cast<Millis>(seconds) + 1) * 1000);
  }
  return due;
}

void SnapshotFile::skipUnseenSaves(Server& server, Millis moment) {
  const std::optional<Millis> due = dueAt(server);
  if (!due || *due > moment) return;
  const Millis period = *due - savedAt_ / 1000 * 1000;
  const Millis skipped = (moment - *due) / period;
  savedAt_ += skipped * period;
  server.countSaves(skipped);
}

}  // namespace kvlab
