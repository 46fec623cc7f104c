#include "commands/shared/random_picks.hpp"
#include "commands/shared/scan.hpp"
#include "types/hash.hpp"

namespace kvlab::commands::hash {
namespace {

enum class Parts { Names, Values, Both };

size_t countLive(const Hash& hash, Millis now) {
  const auto next = hash.nextFieldDeadline();
  size_t live = hash.length();
  if (next && isPast(*next, now)) {
    hash.fields().forEach([&](const Field& field) { live -= field.isExpired(now) ? 1 : 0; });
  }
  return live;
}

// Expired fields are left out, but not freed.
void listFields(Call& call, Parts parts) {
  const Hash* hash = call.db.read<Hash>(call.args.take<Key>());
  const size_t count = hash ? countLive(*hash, call.now()) : 0;
  if (parts == Parts::Both) {
    call.reply.vary(Source::Order, rule::AnyOrder{.width = 2});
    call.reply.map(count);
  } else {
    call.reply.array(count);
  }
  if (!hash) return;
  hash->fields().forEach([&](const Field& field) {
    if (field.isExpired(call.now())) return;
    if (parts != Parts::Values) call.reply.bulk(field.name.text());
    if (parts != Parts::Names) call.reply.bulk(field.value.text());
  });
}

consteval CommandSpec listingSpec(CommandSpec spec) {
  spec.flags |= Flag::ReadOnly;
  spec.complexity = "O(N)";
  spec.sizes = {{{'N', Quantity::KeyLength}}};
  return spec;
}

constexpr auto kHgetall = listingSpec({
    .syntax = "HGETALL key",
    .since = "2.0.0",
    .tips = Tip::NondeterministicOrder,
    .summary = "All fields of a hash with their values, in one reply.",
});
constexpr auto kHkeys = listingSpec({
    .syntax = "HKEYS key",
    .since = "2.0.0",
    .tips = Tip::NondeterministicOrder,
    .summary = "The names of all fields of a hash.",
});
constexpr auto kHvals = listingSpec({
    .syntax = "HVALS key",
    .since = "2.0.0",
    .tips = Tip::NondeterministicOrder,
    .summary = "The values of all fields of a hash.",
});

constexpr OptionVersion kHscanOptionVersions[] = {
    {.option = "NOVALUES", .since = "7.4.0", .inCommandDocs = false}};

constexpr CommandSpec kHscan{
    .syntax = "HSCAN key cursor [MATCH pattern] [COUNT count] [NOVALUES]",
    .since = "2.8.0",
    .optionVersions = kHscanOptionVersions,
    .flags = Flag::ReadOnly,
    .tips = Tip::NondeterministicOutput,
    .complexity = "O(1)",
    .summary = "The next few fields of a hash, and the cursor to go on from. A listpack comes whole.",
};

void hscan(Call& call) {
  const auto [key, start] = call.args.take<Key, ScanCursor>();
  const Hash* hash = call.db.read<Hash>(key);
  if (!hash) {
    Scan::replyEmpty(call);
    return;
  }
  Scan scan(call, start, Scan::Target::Hash);
  scan.walk([&](uint64_t cursor) {
    return hash->fields().scan(cursor, [&](const Field& field) {
      if (field.isExpired(call.now())) {
        scan.pass();
      } else {
        scan.offer(field.name.text(), field.value.text());
      }
    });
  });
  scan.reply();
}

constexpr CommandSpec kHrandfield{
    .syntax = "HRANDFIELD key [count [WITHVALUES]]",
    .since = "6.2.0",
    .flags = Flag::ReadOnly,
    .tips = Tip::NondeterministicOutput,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::Returned}}},
    .summary = "Random fields of a hash; with a negative count they may repeat.",
};

Pick pickOf(const Field& field) { return {field.name, field.value}; }

void hrandfield(Call& call) {
  const auto key = call.args.take<Key>();
  const auto request = PickRequest::read(call.args, "WITHVALUES");
  auto hash = call.db.write<Hash>(key, Lookup::Read);
  if (hash && !call.context.keepsExpiredData()) hash.expireFields();
  if (!hash || hash->isEmptyCollection()) {
    replyWithNoPicks(call, request);
    return;
  }
  const HashFields& fields = hash->fields();
  const auto forEach = [&](PickVisitor visit) {
    fields.forEach([&](const Field& field) { visit(pickOf(field)); });
  };
  const auto random = [&] { return pickOf(fields.random()); };
  replyWithPicks(call, request, {hash->length(), hash->isPacked(), forEach, random});
}

}  // namespace

std::span<const Command> listingCommands() {
  static constexpr Command kCommands[] = {
      {kHgetall, [](Call& call) { listFields(call, Parts::Both); }},
      {kHkeys, [](Call& call) { listFields(call, Parts::Names); }},
      {kHvals, [](Call& call) { listFields(call, Parts::Values); }},
      {kHscan, hscan},
      {kHrandfield, hrandfield},
  };
  return kCommands;
}

}  // namespace kvlab::commands::hash
