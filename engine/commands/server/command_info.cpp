#include "commands/server/catalogue.hpp"
#include "commands/server/command_traits.hpp"
#include "commands/shared/split.hpp"

namespace kvlab::commands::server {
namespace {

std::vector<Bytes> traitsOf(Bytes name, std::span<const Trait> traits) {
  std::vector<Bytes> values;
  for (const Trait& trait : traits) {
    if (std::ranges::contains(splitAt(" ", trait.commands), name)) values.push_back(trait.value);
  }
  return values;
}

Bytes categoryOfGroup(Bytes group) {
  if (group == "generic") return "keyspace";
  if (group == "sorted-set") return "sortedset";
  if (group == "transactions") return "transaction";
  return group == "server" || group == "pubsub" || group == "cluster" ? "" : group;
}

void writeStatuses(ReplyWriter& reply, const std::vector<Bytes>& words, Bytes prefix = "") {
  reply.set(words.size());
  for (const Bytes word : words) reply.status(concat({prefix, word}));
}

void writeFlags(ReplyWriter& reply, const CatalogueEntry& entry) {
  constexpr Bytes kFlagNames[] = {"write",     "readonly",          "denyoom",          "admin",
                                  "pubsub",    "noscript",          "blocking",         "loading",
                                  "stale",     "skip_monitor",      "skip_slowlog",     "fast",
                                  "no_auth",   "no_mandatory_keys", "no_async_loading", "no_multi",
                                  "allow_busy"};
  std::vector<Bytes> names;
  for (size_t bit = 0; bit < std::size(kFlagNames); ++bit) {
    if (entry.has(static_cast<Flag>(1U << bit))) names.push_back(kFlagNames[bit]);
  }
  if (entry.command && entry.command->spec->keys.isMovable()) names.emplace_back("movablekeys");
  writeStatuses(reply, names);
}

// A shard channel is routed as a key is.
KeyPositions routedPositions(const Command* command) {
  if (!command) return kNoKeys;
  if (keyUse(*command, true) != "not_key") return command->spec->keys;
  return command->arity < 0 ? kAllKeys : KeyPositions{};
}

using Numbers = std::initializer_list<std::pair<Bytes, int>>;

void writeSearch(ReplyWriter& reply, Bytes step, Bytes type, Numbers numbers) {
  reply.bulk(step);
  reply.map(2);
  for (const Bytes word : {Bytes("type"), type, Bytes("spec")}) reply.bulk(word);
  reply.map(numbers.size());
  for (const auto& [name, number] : numbers) {
    reply.bulk(name);
    reply.integer(number);
  }
}

void writeKeySpecs(ReplyWriter& reply, const Command* command, KeyPositions keys) {
  const size_t mark = reply.mark();
  size_t count = 0;
  const auto open = [&] {
    reply.map(3);
    reply.bulk("flags");
    writeWords(reply, keyUse(*command, count++ == 0));
  };
  const auto writeRange = [&](int first, int last) {
    open();
    writeSearch(reply, "begin_search", "index", {{"index", first}});
    writeSearch(reply, "find_keys", "range",
                {{"lastkey", last < 0 ? last : last - first}, {"keystep", keys.step}, {"limit", 0}});
  };
  if (keys.first > 0) {
    const bool firstDiffers = keys.last != keys.first && keyUse(*command, true) != keyUse(*command, false);
    if (firstDiffers) writeRange(keys.first, keys.first);
    writeRange(keys.first + (firstDiffers ? 1 : 0), keys.last);
  }
  if (keys.countAt > 0) {
    open();
    writeSearch(reply, "begin_search", "index", {{"index", keys.countAt}});
    writeSearch(reply, "find_keys", "keynum",
                {{"keynumidx", 0}, {"firstkey", 1}, {"keystep", keys.countedStep}});
  }
  // This sends a client to COMMAND GETKEYS.
  if (keys.findMore) {
    open();
    writeSearch(reply, "begin_search", "unknown", {});
    writeSearch(reply, "find_keys", "unknown", {});
  }
  reply.setAt(mark, count);
}

}  // namespace

std::vector<Bytes> aclCategories(const CatalogueEntry& entry) {
  constexpr Bytes kInOrder[] = {
      "keyspace", "read",   "write",       "set",       "sortedset",  "list",        "hash",
      "string",   "bitmap", "hyperloglog", "geo",       "stream",     "pubsub",      "admin",
      "fast",     "slow",   "blocking",    "dangerous", "connection", "transaction", "scripting"};
  constexpr std::pair<Flag, Bytes> kByFlag[] = {{Flag::ReadOnly, "read"},   {Flag::Write, "write"},
                                                {Flag::PubSub, "pubsub"},   {Flag::Admin, "admin"},
                                                {Flag::Admin, "dangerous"}, {Flag::Blocking, "blocking"}};
  std::vector<Bytes> held = traitsOf(entry.name, kExtraCategories);
  held.emplace_back(entry.has(Flag::Fast) ? "fast" : "slow");
  // SORT is filed under the types that it sorts, and WAIT under the connection.
  if (entry.command && !entry.name.starts_with("sort") && !entry.name.starts_with("wait"))
    held.push_back(categoryOfGroup(entry.group));
  for (const auto& [flag, category] : kByFlag) {
    if (entry.has(flag) && (flag != Flag::ReadOnly || entry.group != "scripting")) held.push_back(category);
  }
  std::vector<Bytes> categories;
  for (const Bytes category : kInOrder) {
    if (std::ranges::contains(held, category)) categories.push_back(category);
  }
  return categories;
}

Bytes keyUse(const Command& command, bool firstKey) {
  const std::vector<Bytes> listed = traitsOf(command.wireName(), kKeyUses);
  if (listed.empty()) return command.spec->has(Flag::Write) ? "RW update" : "RO access";
  const std::vector<Bytes> uses = splitAt(",", listed[0]);
  return firstKey ? uses.front() : uses.back();
}

void writeWords(ReplyWriter& reply, Bytes words) { writeStatuses(reply, splitAt(" ", words)); }

void writeCommandInfo(ReplyWriter& reply, const CatalogueEntry& entry) {
  const KeyPositions keys = routedPositions(entry.command);
  reply.array(10);
  reply.bulk(entry.name);
  reply.integer(entry.command ? entry.command->arity : -2);
  writeFlags(reply, entry);
  for (const int position : {keys.first, keys.last, keys.step}) reply.integer(position);
  writeStatuses(reply, aclCategories(entry), "@");
  const std::vector<Bytes> tips = traitsOf(entry.name, kTips);
  reply.set(tips.size());
  for (const Bytes tip : tips) reply.bulk(tip);
  writeKeySpecs(reply, entry.command, keys);
  entry.subcommands.empty() ? reply.set(0) : reply.array(entry.subcommands.size());
  for (const CatalogueEntry& subcommand : entry.subcommands) writeCommandInfo(reply, subcommand);
}

}  // namespace kvlab::commands::server
