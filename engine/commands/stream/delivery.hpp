#pragma once

#include "commands/stream/arguments.hpp"

namespace kvlab::commands::stream {

struct DeliveryOptions {
  uint64_t limit;
  // NOACK: new entries do not become pending.
  bool noAck = false;
  // CLAIM: entries that have been pending for this long come before new ones.
  std::optional<Millis> claimAfter;
};

// XREADGROUP on one stream. Each `send…` writes an array of entries, and returns its length.
struct Delivery {
  Call& call;
  const Stream& stream;
  ConsumerGroup& group;
  Consumer& consumer;
  const DeliveryOptions& options;

  // When CLAIM first has something to take, if nothing else happens; that may be in the past.
  std::optional<Millis> firstClaimTime() const;
  bool hasNewEntries() const { return stream.topId() > group.lastDelivered; }

  size_t sendNew() const;
  // What the consumer has pending after that id, once more.
  size_t sendHistory(StreamId after) const;

 private:
  size_t sendClaimed() const;
};

}  // namespace kvlab::commands::stream
