#include "commands/server/family.hpp"
#include "runtime/call.hpp"

namespace kvlab::commands::server {
namespace {

constexpr CommandSpec kDebugSetActiveExpire{
    .syntax = "DEBUG SET-ACTIVE-EXPIRE <0|1>",
    .flags = Flag::Admin | Flag::NoScript | Flag::Loading | Flag::Stale,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Switches off or on the background cycle that frees expired keys.",
};

void debugSetActiveExpire(Call& call) {
  call.context.settings.activeExpiry = parseInteger(call.args.take<Bytes>()).value_or(0) != 0;
  call.reply.ok();
}

}  // namespace

std::span<const Command> debugCommands() {
  static constexpr Command kCommands[] = {{kDebugSetActiveExpire, debugSetActiveExpire}};
  return kCommands;
}

}  // namespace kvlab::commands::server
