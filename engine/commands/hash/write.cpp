#include "base/extended_float.hpp"
#include "commands/shared/live_fields.hpp"
#include "commands/shared/modern_form.hpp"

namespace kvlab::commands::hash {
namespace {

constexpr Flag kGrows = Flag::Write | Flag::DenyOom | Flag::Fast;

// Reads "key field value …", and returns how many fields are new.
size_t setFields(Call& call) {
  const auto key = call.args.take<Key>();
  const Argv pairs = call.args.rest();
  if (pairs.size() % 2 != 0) call.failArity();
  auto handle = call.db.write<Hash>(key);
  Hash& hash = handle.orCreate();
  call.measure(Quantity::ItemsGiven, pairs.size() / 2);
  if (!call.context.has(Quirk::NoSizeHints)) hash.expect(pairs.size() / 2);
  const size_t before = hash.length();
  for (size_t index = 0; index < pairs.size(); index += 2) hash.set(pairs[index], pairs[index + 1]);
  handle.changed("hset");
  call.countChanges(pairs.size() / 2);
  return hash.length() - before;
}

constexpr CommandSpec kHset{
    .syntax = "HSET key field value [field value ...]",
    .since = "2.0.0",
    .flags = kGrows,
    .complexity = "O(1)",
    .batchComplexity = "O(N)",
    .sizes = {{{'N', Quantity::ItemsGiven}}},
    .summary = "Sets fields of a hash, and counts those that are new.",
};

void hset(Call& call) { call.reply.integer(setFields(call)); }

constexpr CommandSpec kHmset{
    .syntax = "HMSET key field value [field value ...]",
    .since = "2.0.0",
    .flags = kGrows,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::ItemsGiven}}},
    .summary = "Sets fields of a hash.",
    .replacedBy = "HSET",
    .modernForm = [](Argv old) { return rewritten({"HSET"}, old.subspan(1)); },
};

void hmset(Call& call) {
  setFields(call);
  call.reply.ok();
}

constexpr CommandSpec kHsetnx{
    .syntax = "HSETNX key field value",
    .since = "2.0.0",
    .flags = kGrows,
    .keyUse = KeyUse::RW | KeyUse::Insert,
    .complexity = "O(1)",
    .summary = "Sets a field of a hash only if it is absent.",
};

void hsetnx(Call& call) {
  const auto [key, name, value] = call.args.take<Key, Bytes, Bytes>();
  auto hash = call.db.write<Hash>(key);
  const bool absent = !findLiveField(call, hash, name);
  if (absent) {
    hash.orCreate().set(name, value);
    hash.changed("hset");
  }
  call.reply.integer(absent);
}

constexpr CommandSpec kHdel{
    .syntax = "HDEL key field [field ...]",
    .since = "2.0.0",
    .flags = Flag::Write | Flag::Fast,
    .keyUse = KeyUse::RW | KeyUse::Delete,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::ItemsGiven}}},
    .summary = "Removes fields from a hash, and counts those that it had.",
};

void hdel(Call& call) {
  auto hash = call.db.write<Hash>(call.args.take<Key>());
  const Argv names = call.args.rest();
  call.measure(Quantity::ItemsGiven, names.size());
  const HashTable::DeferredShrink deferredShrink(hash ? hash->fields().structures().table : nullptr);
  const auto removed = std::ranges::count_if(names, [&](Bytes name) { return hash && hash->remove(name); });
  if (removed > 0) hash.changed("hdel");
  call.countChanges(removed);
  call.reply.integer(removed);
}

constexpr CommandSpec kHincrby{
    .syntax = "HINCRBY key field increment",
    .since = "2.0.0",
    .flags = kGrows,
    .keyUse = KeyUse::RW | KeyUse::Access | KeyUse::Update,
    .complexity = "O(1)",
    .summary = "Adds an integer to a field; one that is absent counts as 0.",
};

void hincrby(Call& call) {
  const auto [key, name, increment] = call.args.take<Key, Bytes, int64_t>();
  auto hash = call.db.write<Hash>(key);
  const auto field = findLiveField(call, hash, name);
  const std::optional<int64_t> current = field ? field->value.integer() : 0;
  if (!current) fail("ERR hash value is not an integer");
  const auto sum = checkedSum(*current, increment);
  if (!sum) fail(kOverflow);
  hash.orCreate().set(name, Decimal(*sum), FieldTtl::Keep);
  hash.changed("hincrby");
  call.reply.integer(*sum);
}

constexpr CommandSpec kHincrbyfloat{
    .syntax = "HINCRBYFLOAT key field increment",
    .since = "2.6.0",
    .flags = kGrows,
    .keyUse = KeyUse::RW | KeyUse::Access | KeyUse::Update,
    .complexity = "O(1)",
    .summary = "Adds a fractional number to a field; one that is absent counts as 0.",
};

void hincrbyfloat(Call& call) {
  const auto [key, name, incrementText] = call.args.take<Key, Bytes, Bytes>();
  const auto increment = ExtendedFloat::parse(incrementText);
  if (!increment) fail(kNotAFloat);
  if (!increment->isFinite()) fail("ERR value is NaN or Infinity");
  auto hash = call.db.write<Hash>(key);
  const auto field = findLiveField(call, hash, name);
  const auto current = ExtendedFloat::parse(field ? field->value.text() : "0");
  if (!current) fail("ERR hash value is not a float");
  const ExtendedFloat sum = *current + *increment;
  if (!sum.isFinite()) fail(kNotFinite);
  const std::string text = sum.toString();
  call.context.work.arithmetic +=
      increment->arithmeticFor(incrementText.size()) + sum.arithmeticFor(text.size());
  hash.orCreate().set(name, text, FieldTtl::Keep);
  hash.changed("hincrbyfloat");
  call.reply.bulk(text);
}

}  // namespace

std::span<const Command> writeCommands() {
  static constexpr Command kCommands[] = {{kHset, hset}, {kHmset, hmset},     {kHsetnx, hsetnx},
                                          {kHdel, hdel}, {kHincrby, hincrby}, {kHincrbyfloat, hincrbyfloat}};
  return kCommands;
}

}  // namespace kvlab::commands::hash
