#include "commands/pubsub/flags.hpp"
#include "nodes/node.hpp"

namespace kvlab::commands::pubsub {
namespace {

consteval CommandSpec subscriptionSpec(CommandSpec spec) {
  spec.flags |= kPubSubFlags | Flag::NoScript | Flag::AllowSubscribed | Flag::RepliesWithMessages;
  spec.keys = kNoKeys;
  spec.complexity = "O(N)";
  spec.sizes = {{{'N', Quantity::ItemsGiven}}};
  return spec;
}

// Each channel or pattern gets its own reply, with the client's current number of subscriptions.
void confirm(Call& call, ChannelKind kind, std::optional<Bytes> name) {
  const Client& client = call.client;
  call.reply.push(3);
  call.reply.bulk(call.command.wireName());
  if (name) {
    call.reply.bulk(*name);
  } else {
    call.reply.null();
  }
  call.reply.integer(kind == ChannelKind::Shard ? client.subscriptionCount(kind)
                                                : client.subscriptionCount(ChannelKind::Plain) +
                                                      client.subscriptionCount(ChannelKind::Pattern));
}

void subscribe(Call& call, ChannelKind kind) {
  if (kind == ChannelKind::Shard && !call.canBlock)
    fail("ERR SSUBSCRIBE isn't allowed for a DENY BLOCKING client");
  call.measure(Quantity::ItemsGiven, call.args.remaining());
  for (const Bytes name : call.args.rest()) {
    call.server.pubSub().subscribe(call.client, kind, name);
    confirm(call, kind, name);
  }
}

void unsubscribe(Call& call, ChannelKind kind) {
  const auto& current = call.client.subscriptions[static_cast<size_t>(kind)];
  const Argv given = call.args.rest();
  using Names = std::vector<std::string>;
  const Names names =
      given.empty() ? Names(current.begin(), current.end()) : Names(given.begin(), given.end());
  call.measure(Quantity::ItemsGiven, names.size());
  for (const Bytes name : names) {
    call.server.pubSub().unsubscribe(call.client, kind, name);
    confirm(call, kind, name);
  }
  if (names.empty()) confirm(call, kind, std::nullopt);
}

constexpr auto kSubscribe = subscriptionSpec({
    .syntax = "SUBSCRIBE channel [channel ...]",
    .since = "2.0.0",
    .flags = Flag::DenyOom | Flag::UsesChannels,
    .summary = "Receives what is published to these channels from now on.",
});
constexpr auto kPsubscribe = subscriptionSpec({
    .syntax = "PSUBSCRIBE pattern [pattern ...]",
    .since = "2.0.0",
    .flags = Flag::DenyOom | Flag::UsesChannelPatterns,
    .summary = "Receives what is published to any channel that matches a pattern.",
});
constexpr auto kSsubscribe = subscriptionSpec({
    .syntax = "SSUBSCRIBE shardchannel [shardchannel ...]",
    .since = "7.0.0",
    .flags = Flag::DenyOom | Flag::RoutedByChannel | Flag::UsesChannels,
    .keyUse = KeyUse::NotKey,
    .summary = "Receives what SPUBLISH sends to these shard channels.",
});
constexpr auto kUnsubscribe = subscriptionSpec({
    .syntax = "UNSUBSCRIBE [channel [channel ...]]",
    .since = "2.0.0",
    .summary = "Leaves these channels, or all.",
});
constexpr auto kPunsubscribe = subscriptionSpec({
    .syntax = "PUNSUBSCRIBE [pattern [pattern ...]]",
    .since = "2.0.0",
    .summary = "Drops these patterns, or all.",
});
constexpr auto kSunsubscribe = subscriptionSpec({
    .syntax = "SUNSUBSCRIBE [shardchannel [shardchannel ...]]",
    .since = "7.0.0",
    .keyUse = KeyUse::NotKey,
    .summary = "Leaves these shard channels, or all.",
});

constexpr CommandSpec kPublish{
    .syntax = "PUBLISH channel message",
    .since = "2.0.0",
    .flags = kPubSubFlags | Flag::Fast | Flag::MayReplicate | Flag::UsesChannels,
    .keys = kNoKeys,
    .complexity = "O(N+M)",
    .sizes = {{{'N', Quantity::Receivers}, {'M', Quantity::Patterns}}},
    .summary = "Sends a message to those who listen just now, and says to how many. Nothing is stored.",
};

void publish(Call& call) {
  const auto [channel, message] = call.args.take<Bytes, Bytes>();
  PubSub& pubSub = call.server.pubSub();
  const size_t receivers = pubSub.publish(channel, message);
  call.server.node().forwardMessage(call.args.all(), ChannelKind::Plain);
  call.measure(Quantity::Receivers, receivers);
  call.measure(Quantity::Patterns, pubSub.subscribers(ChannelKind::Pattern).size());
  call.reply.integer(receivers);
}

constexpr CommandSpec kSpublish{
    .syntax = "SPUBLISH shardchannel message",
    .since = "7.0.0",
    .flags = kPublish.flags | Flag::RoutedByChannel,
    .keys = kNoKeys,
    .keyUse = KeyUse::NotKey,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::Receivers}}},
    .summary = "Sends a message to a shard channel, which in a cluster lives on one shard only.",
};

void spublish(Call& call) {
  const auto [channel, message] = call.args.take<Bytes, Bytes>();
  const size_t receivers = call.server.pubSub().publishToShard(channel, message);
  call.server.node().forwardMessage(call.args.all(), ChannelKind::Shard);
  call.measure(Quantity::Receivers, receivers);
  call.reply.integer(receivers);
}

}  // namespace

std::span<const Command> messageCommands() {
  static constexpr Command kCommands[] = {
      {kSubscribe, [](Call& call) { subscribe(call, ChannelKind::Plain); }},
      {kPsubscribe, [](Call& call) { subscribe(call, ChannelKind::Pattern); }},
      {kSsubscribe, [](Call& call) { subscribe(call, ChannelKind::Shard); }},
      {kUnsubscribe, [](Call& call) { unsubscribe(call, ChannelKind::Plain); }},
      {kPunsubscribe, [](Call& call) { unsubscribe(call, ChannelKind::Pattern); }},
      {kSunsubscribe, [](Call& call) { unsubscribe(call, ChannelKind::Shard); }},
      {kPublish, publish},
      {kSpublish, spublish}};
  return kCommands;
}

}  // namespace kvlab::commands::pubsub
