#include "base/glob.hpp"
#include "commands/server/catalogue.hpp"
#include "commands/server/family.hpp"
#include "commands/shared/help.hpp"
#include "runtime/server.hpp"

namespace kvlab::commands::server {
namespace {

using Catalogue = std::vector<CatalogueEntry>;

consteval CommandSpec catalogueSpec(Bytes syntax, Bytes summary, Quantity size = Quantity::Returned,
                                    int arity = 0) {
  return {.syntax = syntax,
          .flags = Flag::Loading | Flag::Stale,
          .keys = kNoKeys,
          .arity = arity,
          .complexity = "O(N)",
          .sizes = {{{'N', size}}},
          .summary = summary};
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

// The entries that the arguments name, null for one that is unknown; with no arguments, all commands.
std::vector<const CatalogueEntry*> namedEntries(Call& call, const Catalogue& catalogue) {
  std::vector<const CatalogueEntry*> named;
  if (call.args.done()) {
    for (const CatalogueEntry& entry : catalogue) named.push_back(&entry);
  }
  const std::vector<const CatalogueEntry*> all = flattened(catalogue);
  for (const Bytes name : call.args.rest()) {
    const auto found = std::ranges::find_if(
        all, [&](const CatalogueEntry* entry) { return equalsIgnoreCase(entry->name, name); });
    named.push_back(found == all.end() ? nullptr : *found);
  }
  call.measure(Quantity::Returned, named.size());
  return named;
}

constexpr auto kCommand =
    catalogueSpec("COMMAND", "Arity, flags and key positions of every command.", Quantity::Returned, -1);
constexpr auto kCommandInfo = catalogueSpec("COMMAND INFO [command-name [command-name ...]]",
                                            "Arity, flags and key positions of these commands.");

void commandInfo(Call& call) {
  const Catalogue catalogue = makeCatalogue(call.server.commands());
  const std::vector<const CatalogueEntry*> entries = namedEntries(call, catalogue);
  call.reply.array(entries.size());
  for (const CatalogueEntry* entry : entries)
    entry ? writeCommandInfo(call.reply, *entry) : call.reply.null();
}

constexpr auto kCommandDocs = catalogueSpec("COMMAND DOCS [command-name [command-name ...]]",
                                            "Summary, complexity and arguments of these commands.");

void commandDocs(Call& call) {
  const Catalogue catalogue = makeCatalogue(call.server.commands());
  std::vector<const CatalogueEntry*> entries = namedEntries(call, catalogue);
  std::erase(entries, nullptr);
  call.reply.map(entries.size());
  for (const CatalogueEntry* entry : entries) writeCommandDocs(call.reply, *entry);
}

constexpr CommandSpec kCommandCount{
    .syntax = "COMMAND COUNT",
    .flags = Flag::Loading | Flag::Stale,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "How many commands there are.",
};

void commandCount(Call& call) { call.reply.integer(makeCatalogue(call.server.commands()).size()); }

constexpr auto kCommandList =
    catalogueSpec("COMMAND LIST [FILTERBY <MODULE module-name|ACLCAT category|PATTERN pattern>]",
                  "The names of all commands and subcommands, or of some.");

bool passesFilter(const CatalogueEntry& entry, Argv filter) {
  if (isKeyword(filter[0], "PATTERN")) return globMatches(filter[1], entry.name, LetterCase::Ignored);
  if (isKeyword(filter[0], "ACLCAT"))
    return std::ranges::contains(aclCategories(entry), lowercase(untilNul(filter[1])));
  if (!isKeyword(filter[0], "MODULE")) fail(kSyntaxError);
  return false;
}

void commandList(Call& call) {
  const Argv filter = call.args.accept("FILTERBY", 2) ? call.args.takeSome(2) : Argv();
  call.args.finish();
  const Catalogue catalogue = makeCatalogue(call.server.commands());
  std::vector<const CatalogueEntry*> entries = flattened(catalogue);
  if (!filter.empty())
    std::erase_if(entries, [&](const CatalogueEntry* entry) { return !passesFilter(*entry, filter); });
  call.measure(Quantity::Returned, entries.size());
  call.reply.array(entries.size());
  for (const CatalogueEntry* entry : entries) call.reply.bulk(entry->name);
}

// For the commands whose arguments decide what they do to their key.
Bytes keyUseWith(const Command& command, Argv argv, bool firstKey) {
  const auto mentions = [&](size_t from, Bytes keyword) {
    return std::ranges::any_of(argv.subspan(from), [&](Bytes word) { return isKeyword(word, keyword); });
  };
  if (command.name == "SET") return mentions(3, "GET") ? "RW access update" : "OW update";
  if (command.name == "BITFIELD")
    return mentions(2, "SET") || mentions(2, "INCRBY") ? "RW access update" : "RO access";
  if (command.name == "DELEX") return argv.size() > 2 ? "RW delete" : "RM delete";
  return keyUse(command, firstKey);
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
  const KeyPositions& positions = command->spec->keys;
  std::vector<Bytes> keys = positions.find(argv);
  const size_t uncounted = positions.countAt > 0 && positions.first > 0 ? 1 : 0;
  if (keys.size() == uncounted && !command->spec->has(Flag::NoMandatoryKeys)) {
    fail("ERR Invalid arguments specified for command");
  }
  // Redis finds the keys after a count such as "+1", but not what is done to them, and puts a destination
  // last.
  const bool knowsUse = positions.countAt == 0 || parseInteger(argv[positions.countAt]);
  if (!knowsUse) std::ranges::rotate(keys, keys.begin() + static_cast<ptrdiff_t>(uncounted));
  call.reply.array(keys.size());
  for (size_t index = 0; index < keys.size(); ++index) {
    if (withUse) call.reply.array(2);
    call.reply.bulk(keys[index]);
    if (withUse) writeWords(call.reply, knowsUse ? keyUseWith(*command, argv, index == 0) : "");
  }
}

constexpr auto kCommandGetkeys =
    catalogueSpec("COMMAND GETKEYS command [argument [argument ...]]",
                  "Which arguments of a command are keys.", Quantity::ItemsGiven);
constexpr auto kCommandGetkeysAndFlags =
    catalogueSpec("COMMAND GETKEYSANDFLAGS command [argument [argument ...]]",
                  "Which arguments of a command are keys, and what it does to each.", Quantity::ItemsGiven);
constexpr auto kCommandHelp = helpSpec("COMMAND HELP");

}  // namespace

std::vector<CatalogueEntry> makeCatalogue(const CommandTable& table) {
  Catalogue catalogue;
  for (const auto& [command, group] : table.all()) {
    const std::string name = command->wireName();
    const std::string family = name.substr(0, name.find('|'));
    auto entry = std::ranges::find(catalogue, family, &CatalogueEntry::name);
    if (entry == catalogue.end()) entry = catalogue.insert(entry, {.name = family, .group = group});
    if (command->isSubcommand()) {
      entry->subcommands.push_back({.name = name, .group = group, .command = command});
    } else {
      entry->command = command;
    }
  }
  return catalogue;
}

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
