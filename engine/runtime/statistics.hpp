#pragma once

#include <map>

#include "runtime/command_spec.hpp"

namespace kvlab {

struct CommandCounts {
  uint64_t calls = 0;
  // Estimated.
  double micros = 0;
  // Refused before it ran.
  uint64_t rejected = 0;
  // Ran, and answered with an error.
  uint64_t failed = 0;
};

// What INFO counts, beside the keyspace's own figures.
class Statistics {
 public:
  CommandCounts& of(const Command& command) { return commands_[&command]; }
  // Null if it has not been sent.
  const CommandCounts* find(const Command& command) const {
    const auto found = commands_.find(&command);
    return found == commands_.end() ? nullptr : &found->second;
  }

  void countError(Bytes message) {
    ++errorReplies;
    const std::string code(message.substr(0, message.find(' ')));
    if (errorsByCode_.size() < kErrorCodes || errorsByCode_.contains(code)) ++errorsByCode_[code];
  }
  const std::map<std::string, uint64_t>& errorsByCode() const { return errorsByCode_; }

  uint64_t connections = 0;
  uint64_t commandsProcessed = 0;
  uint64_t errorReplies = 0;
  uint64_t activelyExpiredKeys = 0;
  // Not those that FLUSHALL and DEBUG RELOAD write.
  uint64_t saves = 0;
  uint64_t rewrites = 0;

 private:
  // A script can make up any number of codes.
  static constexpr size_t kErrorCodes = 128;

  std::map<const Command*, CommandCounts> commands_;
  std::map<std::string, uint64_t> errorsByCode_;
};

}  // namespace kvlab
