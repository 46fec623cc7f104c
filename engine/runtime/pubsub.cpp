#include "runtime/pubsub.hpp"

#include "base/glob.hpp"
#include "protocol/reply_writer.hpp"
#include "runtime/event_filter.hpp"

namespace kvlab {

void PubSub::subscribe(Client& client, ChannelKind kind, Bytes name) {
  const auto index = static_cast<size_t>(kind);
  const auto [entry, isNew] = client.subscriptions[index].emplace(name);
  if (isNew) subscribers_[index][*entry].emplace(client.id, &client);
}

void PubSub::unsubscribe(Client& client, ChannelKind kind, Bytes name) {
  const auto index = static_cast<size_t>(kind);
  const auto own = client.subscriptions[index].find(name);
  if (own == client.subscriptions[index].end()) return;
  const auto channel = subscribers_[index].find(name);
  channel->second.erase(client.id);
  if (channel->second.empty()) subscribers_[index].erase(channel);
  client.subscriptions[index].erase(own);
}

void PubSub::unsubscribeFromAll(Client& client) {
  for (const ChannelKind kind : {ChannelKind::Plain, ChannelKind::Pattern, ChannelKind::Shard}) {
    const auto& names = client.subscriptions[static_cast<size_t>(kind)];
    while (!names.empty()) unsubscribe(client, kind, *names.begin());
  }
}

void PubSub::expel(Client& client, Bytes channel) {
  unsubscribe(client, ChannelKind::Shard, channel);
  std::string frame;
  ReplyWriter writer(frame, client.protocol, context_.work);
  writer.push(3);
  writer.bulk("sunsubscribe");
  writer.bulk(channel);
  writer.integer(client.subscriptionCount(ChannelKind::Shard));
  delivery_.send(client, frame);
}

size_t PubSub::publish(Bytes channel, Bytes message) {
  size_t sent = sendToChannel(ChannelKind::Plain, "message", channel, message);
  for (const auto& [pattern, clients] : subscribers(ChannelKind::Pattern)) {
    ++context_.work.visited;
    if (globMatches(pattern, channel, context_.work))
      sent += send(clients, {"pmessage", pattern, channel, message});
  }
  return sent;
}

size_t PubSub::publishToShard(Bytes channel, Bytes message) {
  return sendToChannel(ChannelKind::Shard, "smessage", channel, message);
}

void PubSub::announce(int db, Bytes key, Event event) {
  const uint32_t wanted = context_.settings.notifyKeyspaceEvents;
  if ((wanted & event_filter::bitOf(event.eventClass)) == 0) return;
  if ((wanted & event_filter::kKeyspaceChannel) != 0) {
    publish(fmt::format("__keyspace@{}__:{}", db, key), event.name);
  }
  if ((wanted & event_filter::kKeyeventChannel) != 0) {
    publish(fmt::format("__keyevent@{}__:{}", db, event.name), key);
  }
}

size_t PubSub::sendToChannel(ChannelKind kind, Bytes label, Bytes channel, Bytes message) {
  const auto found = subscribers(kind).find(channel);
  return found == subscribers(kind).end() ? 0 : send(found->second, {label, channel, message});
}

size_t PubSub::send(const Audience& clients, std::initializer_list<Bytes> parts) {
  std::string frame;
  ReplyWriter writer(frame, 2, context_.work);
  writer.array(parts.size());
  for (const Bytes part : parts) writer.bulk(part);
  const auto resp2 = std::make_shared<const std::string>(std::move(frame));
  SharedFrame resp3;
  for (const auto& [id, client] : clients) {
    // The two protocols differ in the first byte alone.
    if (client->protocol == 3 && !resp3) resp3 = std::make_shared<const std::string>('>' + resp2->substr(1));
    delivery_.send(*client, client->protocol == 3 ? resp3 : resp2);
  }
  context_.work.visited += clients.size();
  return clients.size();
}

}  // namespace kvlab
