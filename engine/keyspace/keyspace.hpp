#pragma once

#include <array>
#include <memory>

#include "keyspace/database.hpp"

namespace kvlab {

// The numbered databases of one server.
class Keyspace {
 public:
  static constexpr int kDatabases = 16;

  Keyspace(Context& context, KeyspaceObserver& observer) {
    for (int index = 0; index < kDatabases; ++index) {
      databases_[index] = std::make_unique<Database>(index, context, observer, stats, growth_);
    }
  }

  static constexpr bool hasDatabase(int64_t index) { return index >= 0 && index < kDatabases; }
  Database& operator[](int index) const { return *databases_[index]; }

  void swap(int first, int second) {
    databases_[first]->swapIndex(*databases_[second]);
    std::swap(databases_[first], databases_[second]);
  }

  size_t keyCount() const {
    size_t total = 0;
    for (const auto& database : databases_) total += database->size();
    return total;
  }

  uint64_t memory() const { return stats.memory; }

  std::optional<Millis> nextBusyTick() const {
    std::optional<Millis> earliest;
    for (const auto& database : databases_) earliest = earlier(earliest, database->nextBusyTick());
    return earliest;
  }

  void tick() {
    for (const auto& database : databases_) database->tick();
  }

  KeyspaceStats stats;

 private:
  GrowthLog growth_;
  std::array<std::unique_ptr<Database>, kDatabases> databases_;
};

}  // namespace kvlab
