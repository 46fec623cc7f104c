#include "commands/string/counter.hpp"

#include "runtime/call.hpp"

namespace kvlab::commands::string {
namespace {

void addToCounter(Call& call, Key key, int64_t increment) {
  auto counter = call.db.write<String>(key);
  const auto sum = checkedSum(integerIn(counter), increment);
  if (!sum) fail(kOverflow);
  storeInteger(call, counter, *sum);
  call.reply.integer(*sum);
}

constexpr CommandSpec kIncr{
    .syntax = "INCR key",
    .since = "1.0.0",
    .flags = Flag::Write | Flag::DenyOom | Flag::Fast,
    .keyUse = KeyUse::RW | KeyUse::Access | KeyUse::Update,
    .complexity = "O(1)",
    .summary = "Adds 1 to a counter; an absent key counts as 0.",
};

void incr(Call& call) { addToCounter(call, call.args.take<Key>(), 1); }

constexpr CommandSpec kDecr{
    .syntax = "DECR key",
    .since = "1.0.0",
    .flags = Flag::Write | Flag::DenyOom | Flag::Fast,
    .keyUse = KeyUse::RW | KeyUse::Access | KeyUse::Update,
    .complexity = "O(1)",
    .summary = "Takes 1 from a counter; an absent key counts as 0.",
};

void decr(Call& call) { addToCounter(call, call.args.take<Key>(), -1); }

constexpr CommandSpec kIncrby{
    .syntax = "INCRBY key increment",
    .since = "1.0.0",
    .flags = Flag::Write | Flag::DenyOom | Flag::Fast,
    .keyUse = KeyUse::RW | KeyUse::Access | KeyUse::Update,
    .complexity = "O(1)",
    .summary = "Adds an integer to a counter.",
};

void incrby(Call& call) {
  const auto [key, increment] = call.args.take<Key, int64_t>();
  addToCounter(call, key, increment);
}

constexpr CommandSpec kDecrby{
    .syntax = "DECRBY key decrement",
    .since = "1.0.0",
    .flags = Flag::Write | Flag::DenyOom | Flag::Fast,
    .keyUse = KeyUse::RW | KeyUse::Access | KeyUse::Update,
    .complexity = "O(1)",
    .summary = "Takes an integer from a counter.",
};

void decrby(Call& call) {
  const auto [key, decrement] = call.args.take<Key, int64_t>();
  if (decrement == std::numeric_limits<int64_t>::min()) fail("ERR decrement would overflow");
  addToCounter(call, key, -decrement);
}

constexpr CommandSpec kIncrbyfloat{
    .syntax = "INCRBYFLOAT key increment",
    .since = "2.6.0",
    .flags = Flag::Write | Flag::DenyOom | Flag::Fast,
    .keyUse = KeyUse::RW | KeyUse::Access | KeyUse::Update,
    .complexity = "O(1)",
    .summary = "Adds a fraction to a number, and keeps the sum as text with up to 17 decimals.",
};

void incrbyfloat(Call& call) {
  const auto [key, increment] = call.args.take<Key, Bytes>();
  auto counter = call.db.write<String>(key);
  const ExtendedFloat current = floatIn(counter);
  const ExtendedFloat addend = toExtendedFloat(increment);
  const ExtendedFloat sum = current + addend;
  if (!sum.isFinite()) fail(kNotFinite);
  const std::string digits = sum.toString();
  call.context.work.arithmetic += addend.arithmeticFor(increment.size()) + sum.arithmeticFor(digits.size());
  storeFloat(call, counter, digits);
  call.reply.bulk(digits);
}

}  // namespace

std::span<const Command> counterCommands() {
  static constexpr Command kCommands[] = {
      {kIncr, incr}, {kDecr, decr}, {kIncrby, incrby}, {kDecrby, decrby}, {kIncrbyfloat, incrbyfloat}};
  return kCommands;
}

}  // namespace kvlab::commands::string
