#include "commands/string/family.hpp"
#include "commands/string/reply.hpp"

namespace kvlab::commands::string {
namespace {

constexpr CommandSpec kGet{
    .syntax = "GET key",
    .flags = Flag::ReadOnly | Flag::Fast,
    .complexity = "O(1)",
    .summary = "The string under a key, or nil.",
};

void get(Call& call) { replyWithString(call, call.db.read<String>(call.args.take<Key>())); }

constexpr CommandSpec kMget{
    .syntax = "MGET key [key ...]",
    .flags = Flag::ReadOnly | Flag::Fast,
    .keys = kAllKeys,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::KeysGiven}}},
    .summary = "The strings under several keys; nil for each key that holds none.",
};

void mget(Call& call) {
  call.reply.array(call.args.remaining());
  for (const Key key : call.args.rest()) {
    const KeyEntry* entry = call.db.find(key);
    const Value* value = entry ? entry->value.value.get() : nullptr;
    replyWithString(call,
                    value && value->type() == Type::String ? static_cast<const String*>(value) : nullptr);
  }
}

constexpr CommandSpec kStrlen{
    .syntax = "STRLEN key",
    .flags = Flag::ReadOnly | Flag::Fast,
    .complexity = "O(1)",
    .summary = "Length of a string, in bytes.",
};

void stringLength(Call& call) {
  const String* value = call.db.read<String>(call.args.take<Key>());
  call.reply.integer(value ? value->length() : 0);
}

}  // namespace

std::span<const Command> readCommands() {
  static constexpr Command kCommands[] = {{kGet, get}, {kMget, mget}, {kStrlen, stringLength}};
  return kCommands;
}

}  // namespace kvlab::commands::string
