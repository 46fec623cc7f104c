#include "commands/generic/family.hpp"
#include "commands/shared/help.hpp"

namespace kvlab::commands::generic {
namespace {

// Null, with nil as the reply, if the key is absent.
const Record* examine(Call& call) {
  const KeyEntry* entry = call.db.find(call.args.take<Key>(), Lookup::Examine);
  if (!entry) call.reply.null();
  return entry ? &entry->value : nullptr;
}

constexpr CommandSpec kObjectEncoding{
    .syntax = "OBJECT ENCODING key",
    .flags = Flag::ReadOnly,
    .keys = kKeyAfterSubcommand,
    .complexity = "O(1)",
    .summary = "The structure in which a key's value is kept now.",
};

void objectEncoding(Call& call) {
  if (const Record* record = examine(call)) call.reply.bulk(record->value->encoding());
}

constexpr CommandSpec kObjectIdletime{
    .syntax = "OBJECT IDLETIME key",
    .flags = Flag::ReadOnly,
    .keys = kKeyAfterSubcommand,
    .complexity = "O(1)",
    .summary = "Seconds since a key was last used.",
};

void objectIdletime(Call& call) {
  if (const Record* record = examine(call)) call.reply.integer(call.now() / 1000 - record->lastAccess / 1000);
}

constexpr auto kObjectHelp = helpSpec("OBJECT HELP");

}  // namespace

std::span<const Command> objectCommands() {
  static constexpr Command kCommands[] = {
      {kObjectEncoding, objectEncoding}, {kObjectIdletime, objectIdletime}, {kObjectHelp, replyWithHelp}};
  return kCommands;
}

}  // namespace kvlab::commands::generic
