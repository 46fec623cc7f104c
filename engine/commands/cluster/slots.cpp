#include "commands/cluster/mode.hpp"
#include "runtime/call.hpp"

namespace kvlab::commands::cluster {
namespace {

bool isSlot(int64_t number) { return number >= 0 && number < kSlots; }

std::vector<std::string> keysInSlot(Call& call, int64_t slot) {
  return call.server.node().keysInSlot(static_cast<int>(slot));
}

constexpr CommandSpec kKeyslot{
    .syntax = "CLUSTER KEYSLOT name",
    .since = "3.0.0",
    .flags = Flag::Loading | Flag::Stale,
    .keys = kNoKeys,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::Bytes}}},
    .summary =
        "The slot, one of 16,384, that a key of this name belongs to. Only its {hash tag} counts, if it has "
        "one.",
};

void keyslot(Call& call) {
  const auto name = call.args.take<Bytes>();
  call.measure(Quantity::Bytes, name.size());
  call.reply.integer(slotOf(name));
}

constexpr CommandSpec kCountkeysinslot{
    .syntax = "CLUSTER COUNTKEYSINSLOT slot",
    .since = "3.0.0",
    .flags = Flag::Stale,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "How many keys a slot holds.",
};

void countkeysinslot(Call& call) {
  const auto slot = call.args.take<int64_t>();
  if (!isSlot(slot)) fail("ERR Invalid slot");
  call.reply.integer(keysInSlot(call, slot).size());
}

constexpr CommandSpec kGetkeysinslot{
    .syntax = "CLUSTER GETKEYSINSLOT slot count",
    .since = "3.0.0",
    .flags = Flag::Stale,
    .keys = kNoKeys,
    .tips = Tip::NondeterministicOutput,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::Returned}}},
    .summary = "Up to so many of a slot's keys.",
};

void getkeysinslot(Call& call) {
  const auto [slot, wanted] = call.args.take<int64_t, int64_t>();
  if (!isSlot(slot) || wanted < 0) fail("ERR Invalid slot or number of keys");
  std::vector<std::string> keys = keysInSlot(call, slot);
  keys.resize(static_cast<size_t>(std::min(wanted, static_cast<int64_t>(keys.size()))));
  call.measure(Quantity::Returned, keys.size());
  call.reply.array(keys.size());
  for (const Bytes key : keys) call.reply.bulk(key);
}

constexpr CommandSpec kSetslot{
    .syntax = "CLUSTER SETSLOT slot <STABLE|IMPORTING node-id|MIGRATING node-id|NODE node-id>",
    .since = "3.0.0",
    .flags = Flag::Admin | Flag::Stale | Flag::NoAsyncLoading,
    .keys = kNoKeys,
    .arity = -4,
    .complexity = "O(1)",
    .summary = "Marks a slot as moving from one node to another, or gives it to its new owner.",
};

size_t takeShard(Call& call, Bytes error) {
  const Node& node = takeNode(call, error);
  if (node.role() != Node::Role::Primary) fail("ERR Target node is not a master");
  return node.shard();
}

// Redis changes one node's view, and gossip spreads the new owner's. Here either end of the move changes the
// one table.
void giveSlot(Call& call, int slot, size_t owner) {
  Cluster& cluster = clusterOf(call);
  const size_t own = call.server.node().shard();
  const bool isEmpty = keysInSlot(call, slot).empty();
  const bool isLeaving = cluster.ownerOf(slot) == own && owner != own;
  if (isLeaving && !isEmpty) {
    fail("ERR Can't assign hashslot {} to a different node while I still hold keys for this hash slot.",
         slot);
  }
  if (isEmpty) cluster.movesOf(own).migrating.erase(slot);
  if (owner == own) cluster.movesOf(own).importing.erase(slot);
  if (isLeaving || owner == own) cluster.assign(slot, owner);
}

void setslot(Call& call) {
  if (call.context.isReplica) fail("ERR Please use SETSLOT only with masters.");
  const int64_t number = parseInteger(call.args.take<Bytes>()).value_or(-1);
  if (!isSlot(number)) fail("ERR Invalid or out of range slot");
  const int slot = static_cast<int>(number);
  const size_t own = call.server.node().shard();
  const bool isOwner = clusterOf(call).ownerOf(slot) == own;
  Cluster::Moves& moves = clusterOf(call).movesOf(own);
  const auto accept = [&](Bytes action, size_t words) {
    if (call.args.remaining() == words) return call.args.accept(action);
    // Valkey's TIMEOUT is for its replicas to hear of the change, which here they need not.
    Args ahead = call.args;
    const bool hasTimeout =
        ahead.remaining() == words + 2 && !ahead.takeSome(words).empty() && ahead.accept("TIMEOUT");
    return hasTimeout && call.args.accept(action);
  };
  constexpr Bytes kUnknown = "ERR I don't know about node";
  if (accept("MIGRATING", 2)) {
    if (!isOwner) fail("ERR I'm not the owner of hash slot {}", slot);
    moves.migrating.insert_or_assign(slot, takeShard(call, kUnknown));
  } else if (accept("IMPORTING", 2)) {
    if (isOwner) fail("ERR I'm already the owner of hash slot {}", slot);
    moves.importing.insert_or_assign(slot, takeShard(call, kUnknown));
  } else if (accept("STABLE", 1)) {
    moves.migrating.erase(slot);
    moves.importing.erase(slot);
  } else if (accept("NODE", 2)) {
    giveSlot(call, slot, takeShard(call, "ERR Unknown node"));
  } else {
    fail("ERR Invalid CLUSTER SETSLOT action or number of arguments. Try CLUSTER HELP");
  }
  call.reply.ok();
}

}  // namespace

std::span<const Command> slotCommands() {
  static constexpr Command kCommands[] = {{kKeyslot, inCluster<keyslot>},
                                          {kCountkeysinslot, inCluster<countkeysinslot>},
                                          {kGetkeysinslot, inCluster<getkeysinslot>},
                                          {kSetslot, inCluster<setslot>}};
  return kCommands;
}

}  // namespace kvlab::commands::cluster
