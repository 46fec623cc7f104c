#include "commands/hash/family.hpp"
#include "commands/hash/reply.hpp"
#include "commands/shared/live_fields.hpp"

namespace kvlab::commands::hash {
namespace {

// Reads "key field".
std::optional<Field> readField(Call& call) {
  const auto [key, name] = call.args.take<Key, Bytes>();
  auto hash = call.db.write<Hash>(key, Lookup::Read);
  return findLiveField(call, hash, name);
}

consteval CommandSpec lookupSpec(Bytes syntax, Bytes summary) {
  return {.syntax = syntax, .flags = Flag::ReadOnly | Flag::Fast, .complexity = "O(1)", .summary = summary};
}

constexpr auto kHget = lookupSpec("HGET key field", "The value of one field of a hash.");

void hget(Call& call) { replyWithValue(call.reply, readField(call)); }

constexpr auto kHexists = lookupSpec("HEXISTS key field", "Whether a hash has this field.");

void hexists(Call& call) { call.reply.integer(readField(call).has_value()); }

constexpr auto kHstrlen = lookupSpec("HSTRLEN key field", "Length of one field's value, in bytes.");

void hstrlen(Call& call) {
  const auto field = readField(call);
  call.reply.integer(field ? field->value.text().size() : 0);
}

constexpr auto kHlen =
    lookupSpec("HLEN key", "How many fields a hash holds, counting expired ones that nothing has freed yet.");

void hlen(Call& call) {
  const Hash* hash = call.db.read<Hash>(call.args.take<Key>());
  call.reply.integer(hash ? hash->length() : 0);
}

constexpr CommandSpec kHmget{
    .syntax = "HMGET key field [field ...]",
    .flags = Flag::ReadOnly | Flag::Fast,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::ItemsGiven}}},
    .summary = "The values of several fields of a hash.",
};

void hmget(Call& call) {
  auto hash = call.db.write<Hash>(call.args.take<Key>(), Lookup::Read);
  const Argv names = call.args.rest();
  call.measure(Quantity::ItemsGiven, names.size());
  LiveFields live(call, hash);
  call.reply.array(names.size());
  for (const Bytes name : names) replyWithValue(call.reply, live.findOrDropKey(name));
  live.notifyExpired();
}

}  // namespace

std::span<const Command> readCommands() {
  static constexpr Command kCommands[] = {
      {kHget, hget}, {kHexists, hexists}, {kHstrlen, hstrlen}, {kHlen, hlen}, {kHmget, hmget}};
  return kCommands;
}

}  // namespace kvlab::commands::hash
