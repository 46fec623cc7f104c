#include "commands/string/family.hpp"
#include "runtime/call.hpp"
#include "types/string.hpp"

namespace kvlab::commands::string {
namespace {

void addToCounter(Call& call, Key key, int64_t increment) {
  auto counter = call.db.write<String>(key);
  const std::optional<int64_t> current = counter ? counter->get().integer() : 0;
  if (!current) fail(kNotAnInteger);
  const auto sum = checkedSum(*current, increment);
  if (!sum) fail(kOverflow);
  counter.orCreate().setInteger(*sum);
  counter.changed("incrby");
  call.reply.integer(*sum);
}

constexpr CommandSpec kIncr{
    .syntax = "INCR key",
    .flags = Flag::Write | Flag::DenyOom | Flag::Fast,
    .complexity = "O(1)",
    .summary = "Adds 1 to a counter; an absent key counts as 0.",
};

void incr(Call& call) { addToCounter(call, call.args.take<Key>(), 1); }

constexpr CommandSpec kDecr{
    .syntax = "DECR key",
    .flags = Flag::Write | Flag::DenyOom | Flag::Fast,
    .complexity = "O(1)",
    .summary = "Takes 1 from a counter; an absent key counts as 0.",
};

void decr(Call& call) { addToCounter(call, call.args.take<Key>(), -1); }

constexpr CommandSpec kIncrby{
    .syntax = "INCRBY key increment",
    .flags = Flag::Write | Flag::DenyOom | Flag::Fast,
    .complexity = "O(1)",
    .summary = "Adds an integer to a counter.",
};

void incrby(Call& call) {
  const auto [key, increment] = call.args.take<Key, int64_t>();
  addToCounter(call, key, increment);
}

constexpr CommandSpec kDecrby{
    .syntax = "DECRBY key decrement",
    .flags = Flag::Write | Flag::DenyOom | Flag::Fast,
    .complexity = "O(1)",
    .summary = "Takes an integer from a counter.",
};

void decrby(Call& call) {
  const auto [key, decrement] = call.args.take<Key, int64_t>();
  if (decrement == std::numeric_limits<int64_t>::min()) fail("ERR decrement would overflow");
  addToCounter(call, key, -decrement);
}

}  // namespace

std::span<const Command> counterCommands() {
  static constexpr Command kCommands[] = {{kIncr, incr}, {kDecr, decr}, {kIncrby, incrby}, {kDecrby, decrby}};
  return kCommands;
}

}  // namespace kvlab::commands::string
