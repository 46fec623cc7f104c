#include "commands/connection/family.hpp"
#include "runtime/call.hpp"

namespace kvlab::commands::connection {
namespace {

constexpr CommandSpec kPing{
    .syntax = "PING [message]",
    .flags = Flag::Fast,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Answers PONG, or the message.",
};

void ping(Call& call) {
  if (call.args.remaining() > 1) call.failArity();
  if (call.args.done()) {
    call.reply.status("PONG");
  } else {
    call.reply.bulk(call.args.take<Bytes>());
  }
}

constexpr CommandSpec kEcho{
    .syntax = "ECHO message",
    .flags = Flag::Loading | Flag::Stale | Flag::Fast,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Answers with the message.",
};

void echo(Call& call) { call.reply.bulk(call.args.take<Bytes>()); }

}  // namespace

std::span<const Command> greetingCommands() {
  static constexpr Command kCommands[] = {{kPing, ping}, {kEcho, echo}};
  return kCommands;
}

}  // namespace kvlab::commands::connection
