#pragma once

#include <map>

#include "keyspace/observer.hpp"
#include "runtime/delivery.hpp"

namespace kvlab {

// Who listens to which channel, and the sending of messages to them.
class PubSub {
 public:
  using Audience = std::map<ClientId, Client*>;
  using Subscribers = std::map<std::string, Audience, std::less<>>;

  PubSub(Context& context, Delivery& delivery) : context_(context), delivery_(delivery) {}

  const Subscribers& subscribers(ChannelKind kind) const { return subscribers_[static_cast<size_t>(kind)]; }

  void subscribe(Client& client, ChannelKind kind, Bytes name);
  void unsubscribe(Client& client, ChannelKind kind, Bytes name);
  void unsubscribeFromAll(Client& client);
  // Ends a subscription to a shard channel whose slot has moved away, and tells the client.
  void expel(Client& client, Bytes channel);

  // Both return how many messages went out.
  size_t publish(Bytes channel, Bytes message);
  size_t publishToShard(Bytes channel, Bytes message);

  // Publishes what `notify-keyspace-events` asks for.
  void announce(int db, Bytes key, Event event);

 private:
  size_t sendToChannel(ChannelKind kind, Bytes label, Bytes channel, Bytes message);
  size_t send(const Audience& clients, std::initializer_list<Bytes> parts);

  Context& context_;
  Delivery& delivery_;
  std::array<Subscribers, 3> subscribers_;
};

}  // namespace kvlab
