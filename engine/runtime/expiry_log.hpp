#pragma once

#include <array>
#include <list>
#include <string>

#include "keyspace/observer.hpp"

namespace kvlab {

// Which mechanism freed which keys.
class ExpiryLog {
 public:
  struct Entry {
    std::string key;
    int db;
    Millis at;
    ExpiryMechanism mechanism;
  };

  void add(Entry entry) {
    ++counts_[static_cast<size_t>(entry.mechanism)];
    if (recent_.size() == kKept) recent_.pop_front();
    recent_.push_back(std::move(entry));
  }

  uint64_t count(ExpiryMechanism mechanism) const { return counts_[static_cast<size_t>(mechanism)]; }
  const std::list<Entry>& recent() const { return recent_; }

 private:
  static constexpr size_t kKept = 20;

  std::array<uint64_t, 2> counts_{};
  std::list<Entry> recent_;
};

}  // namespace kvlab
