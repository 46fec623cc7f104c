#include "commands/server/family.hpp"
#include "commands/shared/help.hpp"

namespace kvlab::commands::server {
namespace {

constexpr CommandSpec kMemoryUsage{
    .syntax = "MEMORY USAGE key [SAMPLES count]",
    .flags = Flag::ReadOnly,
    .keys = kKeyAfterSubcommand,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::Count}}},
    .summary = "Bytes that a key and its value take, modelled for a 64-bit server.",
};

void memoryUsageOfKey(Call& call) {
  constexpr int64_t kDefaultSamples = 5;
  const auto key = call.args.take<Key>();
  int64_t samples = kDefaultSamples;
  while (call.args.accept("SAMPLES", 1)) {
    samples = call.args.take<int64_t>();
    if (samples < 0) fail(kSyntaxError);
  }
  call.args.finish();
  call.measure(Quantity::Count, samples);
  // This is no access: an expired key that is still in memory reports its bytes.
  if (const KeyEntry* entry = call.db.peek(key)) {
    call.reply.integer(memoryUsage(*entry));
  } else {
    call.reply.null();
  }
}

constexpr auto kMemoryHelp = helpSpec("MEMORY HELP");

}  // namespace

std::span<const Command> memoryCommands() {
  static constexpr Command kCommands[] = {{kMemoryUsage, memoryUsageOfKey}, {kMemoryHelp, replyWithHelp}};
  return kCommands;
}

}  // namespace kvlab::commands::server
