#include "commands/shared/scan.hpp"

namespace kvlab::commands::generic {
namespace {

constexpr CommandSpec kKeys{
    .syntax = "KEYS pattern",
    .since = "1.0.0",
    .flags = Flag::ReadOnly,
    .keys = kNoKeys,
    .categories = Category::Dangerous,
    .tips = Tip::NondeterministicOrder | Tip::RequestAllShards,
    .complexity = "O(N)",
    .sizes = {{{'N', Quantity::KeysInDatabase}}},
    .summary = "All keys that fit a pattern. It walks the whole database.",
};

void keys(Call& call) {
  KeyPattern pattern(call.args.take<Bytes>());
  const size_t mark = call.reply.mark();
  size_t count = 0;
  for (const KeyEntry& entry : call.db.keys()) {
    if (entry.value.isExpired(call.now()) || !pattern.matches(entry.key(), call.context.work)) continue;
    call.reply.bulk(entry.key());
    ++count;
  }
  call.reply.arrayAt(mark, count);
}

constexpr OptionVersion kScanOptionVersions[] = {{"TYPE", "6.0.0"}};

constexpr CommandSpec kScan{
    .syntax = "SCAN cursor [MATCH pattern] [COUNT count] [TYPE type]",
    .since = "2.8.0",
    .optionVersions = kScanOptionVersions,
    .flags = Flag::ReadOnly,
    .keys = kNoKeys,
    .tips = Tip::NondeterministicOutput | Tip::RequestSpecial | Tip::ResponseSpecial,
    .complexity = "O(1)",
    .summary = "The next few keys, and the cursor to go on from; 0 starts and ends a pass.",
};

void scanKeys(Call& call) {
  Scan scan(call, call.args.take<ScanCursor>(), Scan::Target::Keys);
  const auto wantedType = scan.wantedType();
  std::vector<std::string> expired;
  scan.walk([&](uint64_t cursor) {
    return call.db.keys().scan(cursor, [&](const KeyEntry& entry) {
      if (entry.value.isExpired(call.now())) {
        scan.pass();
        if (scan.matches(entry.key())) expired.emplace_back(entry.key());
      } else if (wantedType && !isKeyword(*wantedType, typeName(entry.value.value->type()))) {
        scan.pass();
      } else {
        scan.offer(entry.key());
      }
    });
  });
  // Meeting an expired key frees it, as any other access does.
  for (const std::string& key : expired) call.db.find(key, Lookup::Silent);
  scan.reply();
}

constexpr CommandSpec kRandomkey{
    .syntax = "RANDOMKEY",
    .since = "1.0.0",
    .flags = Flag::ReadOnly,
    .keys = kNoKeys,
    .tips = Tip::NondeterministicOutput | Tip::RequestAllShards | Tip::ResponseSpecial,
    .complexity = "O(1)",
    .summary = "Any one key.",
};

Rule ruleOfRandomKey(Call& call) {
  if (!call.notes || !call.notes->mayList(call.db.size())) return rule::Unknown{};
  rule::Picks picks;
  const WorkMeter before = call.context.work;
  for (const KeyEntry& entry : call.db.keys()) {
    if (!entry.value.isExpired(call.now())) picks.candidates.emplace_back(entry.key());
  }
  call.context.work = before;
  return picks;
}

void randomKey(Call& call) {
  // A replica frees no expired key, so it might look for ever. As in Redis, it then names one of them.
  constexpr int kTriesOfReplica = 100;
  for (int tries = 1; call.db.size() > 0; ++tries) {
    const std::string key(call.db.keys().random().key());
    const bool givesUp = call.context.isReplica && tries == kTriesOfReplica;
    if (!call.db.find(key, Lookup::Silent) && !givesUp) continue;
    call.reply.vary(Source::Chance, ruleOfRandomKey(call));
    call.reply.bulk(key);
    return;
  }
  call.reply.null();
}

}  // namespace

std::span<const Command> listingCommands() {
  static constexpr Command kCommands[] = {{kKeys, keys}, {kScan, scanKeys}, {kRandomkey, randomKey}};
  return kCommands;
}

}  // namespace kvlab::commands::generic
