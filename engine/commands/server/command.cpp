#include "base/glob.hpp"
#include "commands/server/catalogue.hpp"
#include "commands/shared/help.hpp"
#include "runtime/server.hpp"

namespace kvlab::commands::server {
namespace {

using Catalogue = std::vector<CatalogueEntry>;

consteval CommandSpec catalogueSpec(CommandSpec spec) {
  spec.flags |= Flag::Loading | Flag::Stale;
  spec.keys = kNoKeys;
  spec.complexity = "O(N)";
  return spec;
}

// Commands and subcommands alike.
std::vector<const CatalogueEntry*> flattened(const Catalogue& catalogue) {
  std::vector<const CatalogueEntry*> entries;
  for (const CatalogueEntry& entry : catalogue) {
    entries.push_back(&entry);
    for (const CatalogueEntry& subcommand : entry.subcommands) entries.push_back(&subcommand);
  }
  return entries;
}

const CatalogueEntry* entryNamed(const Catalogue& entries, Bytes name) {
  const auto found = std::ranges::find(entries, lowercase(name), &CatalogueEntry::name);
  return found == entries.end() ? nullptr : &*found;
}

// The entries that the arguments name, null for one that is unknown; with no arguments, all commands.
std::vector<const CatalogueEntry*> namedEntries(Call& call, const Catalogue& catalogue) {
  std::vector<const CatalogueEntry*> named;
  if (call.args.done()) {
    for (const CatalogueEntry& entry : catalogue) named.push_back(&entry);
  }
  for (const Bytes name : call.args.rest()) {
    const CatalogueEntry* family = entryNamed(catalogue, name.substr(0, name.find('|')));
    named.push_back(family && name.contains('|') ? entryNamed(family->subcommands, name) : family);
  }
  call.measure(Quantity::Returned, named.size());
  return named;
}

constexpr auto kCommand = catalogueSpec({
    .syntax = "COMMAND",
    .since = "2.8.13",
    .categories = Category::Connection,
    .tips = Tip::NondeterministicOrder,
    .arity = -1,
    .sizes = {{{'N', Quantity::Returned}}},
    .summary = "Arity, flags and key positions of every command.",
});
constexpr auto kCommandInfo = catalogueSpec({
    .syntax = "COMMAND INFO [command-name [command-name ...]]",
    .since = "2.8.13",
    .categories = Category::Connection,
    .tips = Tip::NondeterministicOrder,
    .sizes = {{{'N', Quantity::Returned}}},
    .summary = "Arity, flags and key positions of these commands.",
});

// Servers differ in what they say of a command, and in which commands they have.
void varyAsDescriptions(Call& call) {
  const bool isOfOne = call.args.all().size() == 3;
  call.reply.vary(Source::Server, isOfOne ? Rule(rule::SameFirstWord{}) : rule::Unknown{});
}

void commandInfo(Call& call) {
  const Catalogue& catalogue = call.server.commands().catalogue();
  const std::vector<const CatalogueEntry*> entries = namedEntries(call, catalogue);
  varyAsDescriptions(call);
  call.reply.array(entries.size());
  for (const CatalogueEntry* entry : entries) {
    if (entry) {
      writeCommandInfo(call.reply, *entry);
    } else {
      call.reply.null();
    }
  }
}

constexpr auto kCommandDocs = catalogueSpec({
    .syntax = "COMMAND DOCS [command-name [command-name ...]]",
    .since = "7.0.0",
    .categories = Category::Connection,
    .tips = Tip::NondeterministicOrder,
    .sizes = {{{'N', Quantity::Returned}}},
    .summary = "Summary, complexity and arguments of these commands.",
});

void commandDocs(Call& call) {
  const Catalogue& catalogue = call.server.commands().catalogue();
  std::vector<const CatalogueEntry*> entries = namedEntries(call, catalogue);
  std::erase(entries, nullptr);
  varyAsDescriptions(call);
  call.reply.map(entries.size());
  for (const CatalogueEntry* entry : entries) writeCommandDocs(call.reply, *entry);
}

constexpr CommandSpec kCommandCount{
    .syntax = "COMMAND COUNT",
    .since = "2.8.13",
    .flags = Flag::Loading | Flag::Stale,
    .keys = kNoKeys,
    .categories = Category::Connection,
    .complexity = "O(1)",
    .summary = "How many commands there are.",
};

void commandCount(Call& call) {
  call.reply.vary(Source::Server, rule::AnyNumber{.least = 1});
  call.reply.integer(call.server.commands().catalogue().size());
}

constexpr auto kCommandList = catalogueSpec({
    .syntax = "COMMAND LIST [FILTERBY <MODULE module-name|ACLCAT category|PATTERN pattern>]",
    .since = "7.0.0",
    .categories = Category::Connection,
    .tips = Tip::NondeterministicOrder,
    .sizes = {{{'N', Quantity::Returned}}},
    .summary = "The names of all commands and subcommands, or of some.",
});

bool passesFilter(const CatalogueEntry& entry, Argv filter) {
  if (isKeyword(filter[0], "PATTERN")) return globMatches(filter[1], entry.name, LetterCase::Ignored);
  if (isKeyword(filter[0], "ACLCAT"))
    return std::ranges::contains(categoryNames(entry), lowercase(untilNul(filter[1])));
  if (!isKeyword(filter[0], "MODULE")) fail(kSyntaxError);
  return false;
}

void commandList(Call& call) {
  const Argv filter = call.args.accept("FILTERBY", 2) ? call.args.takeSome(2) : Argv();
  call.args.finish();
  const Catalogue& catalogue = call.server.commands().catalogue();
  std::vector<const CatalogueEntry*> entries = flattened(catalogue);
  if (!filter.empty())
    std::erase_if(entries, [&](const CatalogueEntry* entry) { return !passesFilter(*entry, filter); });
  call.measure(Quantity::Returned, entries.size());
  call.reply.vary(Source::Server, rule::Unknown{});
  call.reply.array(entries.size());
  for (const CatalogueEntry* entry : entries) call.reply.bulk(entry->name);
}

void replyWithKeys(Call& call, bool withUse) {
  const Argv argv = call.args.rest();
  call.measure(Quantity::ItemsGiven, argv.size());
  const CommandTable& table = call.server.commands();
  const Command* command = table.find(argv);
  const bool isContainer = !command && argv.size() == 1 &&
                           table.resolve(argv).error().cause == CommandTable::Refusal::Cause::Arity;
  if (!command && !isContainer) fail("ERR Invalid command specified");
  if (!command || (command->spec->keys.first == 0 && !command->spec->keys.isMovable())) {
    fail("ERR The command has no key arguments");
  }
  if (!command->accepts(argv.size())) fail("ERR Invalid number of arguments specified for command");
  const std::vector<UsedKey> keys = command->spec->usedKeys(argv);
  if (keys.empty() && !command->spec->has(Flag::NoMandatoryKeys))
    fail("ERR Invalid arguments specified for command");
  call.reply.array(keys.size());
  for (const auto& [key, use] : keys) {
    if (withUse) call.reply.array(2);
    call.reply.bulk(key);
    if (withUse) writeKeyUse(call.reply, use);
  }
}

constexpr auto kCommandGetkeys = catalogueSpec({
    .syntax = "COMMAND GETKEYS command [argument [argument ...]]",
    .since = "2.8.13",
    .categories = Category::Connection,
    .sizes = {{{'N', Quantity::ItemsGiven}}},
    .summary = "Which arguments of a command are keys.",
});
constexpr auto kCommandGetkeysAndFlags = catalogueSpec({
    .syntax = "COMMAND GETKEYSANDFLAGS command [argument [argument ...]]",
    .since = "7.0.0",
    .categories = Category::Connection,
    .sizes = {{{'N', Quantity::ItemsGiven}}},
    .summary = "Which arguments of a command are keys, and what it does to each.",
});
constexpr auto kCommandHelp = helpSpec({
    .syntax = "COMMAND HELP",
    .since = "5.0.0",
    .categories = Category::Connection,
});

}  // namespace

std::span<const Command> catalogueCommands() {
  static constexpr Command kCommands[] = {
      {kCommand, commandInfo},
      {kCommandInfo, commandInfo},
      {kCommandDocs, commandDocs},
      {kCommandCount, commandCount},
      {kCommandList, commandList},
      {kCommandGetkeys, [](Call& call) { replyWithKeys(call, false); }},
      {kCommandGetkeysAndFlags, [](Call& call) { replyWithKeys(call, true); }},
      {kCommandHelp, replyWithHelp}};
  return kCommands;
}

}  // namespace kvlab::commands::server
