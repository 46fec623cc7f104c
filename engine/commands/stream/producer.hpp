#pragma once

#include "commands/stream/arguments.hpp"

namespace kvlab::commands::stream {

// XADD's IDMP or IDMPAUTO: who sends the entry, and how to know it if it comes again.
class MessageTag {
 public:
  // Consumes either option, if that is what comes next.
  bool accept(Args& args);

  explicit operator bool() const { return !producer_.empty(); }
  Bytes producer() const { return producer_; }
  // The one that was given, or else a digest of the fields.
  std::string messageName(StreamFields fields) const;

 private:
  Bytes producer_;
  Bytes message_;
};

}  // namespace kvlab::commands::stream
