#include "commands/shared/restore.hpp"
#include "persistence/rdb/payload.hpp"
#include "runtime/call.hpp"

namespace kvlab::commands::generic {
namespace {

constexpr CommandSpec kDump{
    .syntax = "DUMP key",
    .since = "2.6.0",
    .flags = Flag::ReadOnly,
    .tips = Tip::NondeterministicOutput,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::KeyLength}}},
    .summary = "A key's value in the form that RESTORE takes, here or on a real server.",
};

void dumpKey(Call& call) {
  const KeyEntry* entry = call.db.find(call.args.take<Key>());
  if (entry) {
    call.reply.vary(Source::Server, rule::Unknown{});
    call.reply.bulk(rdb::dump(call.context, *entry->value.value));
  } else {
    call.reply.null();
  }
}

}  // namespace

std::span<const Command> serializedCommands() {
  static constexpr Command kCommands[] = {{kDump, dumpKey}, {kRestore, restoreKey}};
  return kCommands;
}

}  // namespace kvlab::commands::generic
