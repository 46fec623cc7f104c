#pragma once

#include <list>

#include "runtime/client.hpp"

namespace kvlab {

// The commands that a real server would have been slow at, going by the estimate of their time.
class SlowLog {
 public:
  struct Entry {
    uint64_t id;
    Millis at;
    int64_t micros;
    std::vector<std::string> argv;
    std::string clientAddress;
    std::string clientName;
  };

  explicit SlowLog(const Context& context) : context_(context) {}

  void consider(const Client& client, const Command& command, Argv argv, double micros) {
    const int64_t threshold = context_.settings.slowlogLogSlowerThan;
    if (micros >= static_cast<double>(threshold) && threshold >= 0) add(client, command, argv, micros);
  }

  // The newest first.
  const std::list<Entry>& entries() const { return entries_; }
  void clear() { entries_.clear(); }

 private:
  void add(const Client& client, const Command& command, Argv argv, double micros);

  const Context& context_;
  std::list<Entry> entries_;
  uint64_t nextId_ = 0;
};

}  // namespace kvlab
