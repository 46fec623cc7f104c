#include "commands/cluster/family.hpp"
#include "runtime/call.hpp"

namespace kvlab::commands::cluster {
namespace {

constexpr CommandSpec kAsking{
    .syntax = "ASKING",
    .flags = Flag::Fast,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "In a cluster, lets the next command use a slot that is still moving to this node.",
};

constexpr CommandSpec kReadonly{
    .syntax = "READONLY",
    .flags = Flag::Loading | Flag::Stale | Flag::Fast,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "In a cluster, lets this connection read from a replica.",
};

constexpr CommandSpec kReadwrite{
    .syntax = "READWRITE",
    .flags = Flag::Loading | Flag::Stale | Flag::Fast,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Undoes READONLY.",
};

// Tools such as `redis-cli --bigkeys` send these to any server, and know this refusal by its text.
void chooseRouting(Call& /*call*/) { fail("ERR This instance has cluster support disabled"); }

}  // namespace

std::span<const Command> routingCommands() {
  static constexpr Command kCommands[] = {
      {kAsking, chooseRouting}, {kReadonly, chooseRouting}, {kReadwrite, chooseRouting}};
  return kCommands;
}

}  // namespace kvlab::commands::cluster
