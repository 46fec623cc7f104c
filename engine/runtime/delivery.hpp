#pragma once

#include <utility>

#include "runtime/client.hpp"

namespace kvlab {

// Sends subscribers and monitors what they did not just ask for. One that has left more unread than
// `client-output-buffer-limit pubsub` allows loses it all, and is marked as closing. That limit is only for a
// client that is behind: one call into the lab can stand for hours, in which a reader had no chance to read.
class Delivery {
 public:
  explicit Delivery(const Context& context) : context_(context) {}

  void send(Client& client, const SharedFrame& frame);
  void send(Client& client, Bytes frame) { send(client, std::make_shared<const std::string>(frame)); }

  // They stay subscribed until they are closed, as they are found in the middle of a walk over subscribers.
  bool hasSlowReaders() const { return !slowReaders_.empty(); }
  std::vector<ClientId> takeSlowReaders() { return std::exchange(slowReaders_, {}); }

 private:
  const Context& context_;
  std::vector<ClientId> slowReaders_;
};

}  // namespace kvlab
