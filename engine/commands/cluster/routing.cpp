#include "commands/cluster/mode.hpp"
#include "runtime/call.hpp"

namespace kvlab::commands::cluster {
namespace {

constexpr CommandSpec kAsking{
    .syntax = "ASKING",
    .since = "3.0.0",
    .flags = Flag::Fast,
    .keys = kNoKeys,
    .categories = Category::Connection,
    .complexity = "O(1)",
    .summary = "In a cluster, lets the next command use a slot that is still moving to this node.",
};

constexpr CommandSpec kReadonly{
    .syntax = "READONLY",
    .since = "3.0.0",
    .flags = Flag::Loading | Flag::Stale | Flag::Fast,
    .keys = kNoKeys,
    .categories = Category::Connection,
    .complexity = "O(1)",
    .summary = "In a cluster, lets this connection read from a replica.",
};

constexpr CommandSpec kReadwrite{
    .syntax = "READWRITE",
    .since = "3.0.0",
    .flags = Flag::Loading | Flag::Stale | Flag::Fast,
    .keys = kNoKeys,
    .categories = Category::Connection,
    .complexity = "O(1)",
    .summary = "Undoes READONLY.",
};

void asking(Call& call) {
  call.client.askingFor = call.canBlock ? 2 : 1;
  call.reply.ok();
}

template <bool Wanted>
void chooseReplicaReads(Call& call) {
  if (!call.context.has(Quirk::ReadonlyWithoutCluster)) requireCluster(call);
  call.client.readsReplicas = Wanted;
  call.reply.ok();
}

}  // namespace

std::span<const Command> routingCommands() {
  static constexpr Command kCommands[] = {{kAsking, inCluster<asking>},
                                          {kReadonly, chooseReplicaReads<true>},
                                          {kReadwrite, chooseReplicaReads<false>}};
  return kCommands;
}

}  // namespace kvlab::commands::cluster
