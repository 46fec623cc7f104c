#include "commands/server/flags.hpp"
#include "runtime/call.hpp"

namespace kvlab::commands::server {
namespace {

constexpr CommandSpec kKvlab{
    .syntax = "KVLAB directive [argument ...]",
    .since = kUnknownVersion,
    .flags = kAdminFlags | Flag::NoMulti | Flag::ControlsLab,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary =
        "Not in Redis: has the lab do a directive, such as KVLAB :advance 5m, for a test in any language.",
};

// A directive may replace this very server, so the lab does it once the command has returned.
void askLab(Call& call) {
  if (!call.client.observer || !call.client.observer->takesDirectives())
    fail("ERR KVLAB cannot be repeated: write the directive on a line of its own");
  call.block({}, {}, std::nullopt);
}

}  // namespace

std::span<const Command> labControlCommands() {
  static constexpr Command kCommands[] = {{kKvlab, askLab}};
  return kCommands;
}

}  // namespace kvlab::commands::server
