#include "base/glob.hpp"
#include "commands/pubsub/family.hpp"
#include "commands/shared/help.hpp"
#include "runtime/server.hpp"

namespace kvlab::commands::pubsub {
namespace {

consteval CommandSpec censusSpec(Bytes syntax, Quantity size, Bytes summary) {
  return {.syntax = syntax,
          .flags = kPubSubFlags,
          .keys = kNoKeys,
          .complexity = "O(N)",
          .sizes = {{{'N', size}}},
          .summary = summary};
}

constexpr auto kChannels =
    censusSpec("PUBSUB CHANNELS [pattern]", Quantity::Channels, "The channels that have a subscriber.");
constexpr auto kShardChannels = censusSpec("PUBSUB SHARDCHANNELS [pattern]", Quantity::Channels,
                                           "The shard channels that have a subscriber.");

void listChannels(Call& call, ChannelKind kind) {
  const Argv pattern = call.args.rest();
  if (pattern.size() > 1) failSubcommandSyntax(call);
  const PubSub::Subscribers& channels = call.server.pubSub().subscribers(kind);
  call.measure(Quantity::Channels, channels.size());
  call.context.work.followed += channels.size();
  const size_t mark = call.reply.mark();
  size_t count = 0;
  for (const auto& [channel, clients] : channels) {
    if (!pattern.empty() && !globMatches(pattern[0], channel, call.context.work)) continue;
    call.reply.bulk(channel);
    ++count;
  }
  call.reply.arrayAt(mark, count);
}

constexpr auto kNumsub = censusSpec("PUBSUB NUMSUB [channel [channel ...]]", Quantity::ItemsGiven,
                                    "How many subscribe to each of these channels by its name.");
constexpr auto kShardNumsub =
    censusSpec("PUBSUB SHARDNUMSUB [shardchannel [shardchannel ...]]", Quantity::ItemsGiven,
               "How many subscribe to each of these shard channels.");

void countSubscribers(Call& call, ChannelKind kind) {
  const PubSub::Subscribers& channels = call.server.pubSub().subscribers(kind);
  call.measure(Quantity::ItemsGiven, call.args.remaining());
  call.reply.array(2 * call.args.remaining());
  for (const Bytes channel : call.args.rest()) {
    const auto found = channels.find(channel);
    call.reply.bulk(channel);
    call.reply.integer(found == channels.end() ? 0 : found->second.size());
  }
}

constexpr CommandSpec kNumpat{
    .syntax = "PUBSUB NUMPAT",
    .flags = kPubSubFlags,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "How many different patterns have a subscriber.",
};

void numpat(Call& call) { call.reply.integer(call.server.pubSub().subscribers(ChannelKind::Pattern).size()); }

constexpr auto kPubsubHelp = helpSpec("PUBSUB HELP");

}  // namespace

std::span<const Command> censusCommands() {
  static constexpr Command kCommands[] = {
      {kChannels, [](Call& call) { listChannels(call, ChannelKind::Plain); }},
      {kShardChannels, [](Call& call) { listChannels(call, ChannelKind::Shard); }},
      {kNumsub, [](Call& call) { countSubscribers(call, ChannelKind::Plain); }},
      {kShardNumsub, [](Call& call) { countSubscribers(call, ChannelKind::Shard); }},
      {kNumpat, numpat},
      {kPubsubHelp, replyWithHelp}};
  return kCommands;
}

}  // namespace kvlab::commands::pubsub
