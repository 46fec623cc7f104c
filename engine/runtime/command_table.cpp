#include "runtime/command_table.hpp"

namespace kvlab {
namespace {

// Errors quote at most this much of a name, and of all arguments together.
constexpr size_t kQuotedBytes = 128;

Bytes quotable(Bytes word, size_t room = kQuotedBytes) { return untilNul(word).substr(0, room); }

std::string unknownCommandError(Argv argv, const Profile& profile) {
  std::string arguments;
  for (const Bytes word : argv.subspan(1)) {
    if (arguments.size() >= kQuotedBytes) break;
    arguments += fmt::format("'{}' ", quotable(word, kQuotedBytes - arguments.size()));
  }
  return fmt::format(
      "ERR unknown command '{}'{}{}", quotable(argv[0]),
      argv.size() > 1 || profile.has(Quirk::AlwaysListsArguments) ? ", with args beginning with: " : "",
      arguments);
}

}  // namespace

std::string arityError(Bytes wireName) {
  return fmt::format("ERR wrong number of arguments for '{}' command", wireName);
}

void CommandTable::add(Group group, std::span<const Command> commands) {
  for (const Command& command : commands) {
    const Bytes name = command.name.substr(0, command.name.find(' '));
    Family& family = families_[slotOf(name)];
    family.name = name;
    if (command.isSubcommand()) {
      family.subcommands.push_back(&command);
    } else {
      family.command = &command;
    }
    listings_.push_back({&command, group});
  }
}

const std::vector<CatalogueEntry>& CommandTable::catalogue() const {
  if (!catalogue_.empty()) return catalogue_;
  std::vector<CatalogueEntry> entries;
  for (const auto& [command, group] : all()) {
    // Clients make their tables of commands from this, and must find Redis's alone.
    if (command->spec->has(Flag::ControlsLab)) continue;
    const std::string name = command->wireName();
    const std::string family = name.substr(0, name.find('|'));
    auto entry = std::ranges::find(entries, family, &CatalogueEntry::name);
    if (entry == entries.end()) entry = entries.insert(entry, {.name = family, .group = group});
    if (command->isSubcommand()) {
      entry->subcommands.push_back({.name = name, .group = group, .command = command});
    } else {
      entry->command = command;
    }
  }
  return catalogue_ = std::move(entries);
}

void CommandTable::deny(std::vector<std::string> names) {
  catalogue_.clear();
  denied_ = std::move(names);
  allowed_ = listings_;
  std::erase_if(allowed_, [&](const Listing& listing) {
    const Bytes name = listing.command->name;
    return std::ranges::contains(denied_, name) ||
           std::ranges::contains(denied_, name.substr(0, name.find(' ')));
  });
}

Bytes CommandTable::denialOf(Argv argv) const {
  for (const Bytes name : denied_) {
    const size_t space = name.find(' ');
    if (!equalsIgnoreCase(name.substr(0, space), argv[0])) continue;
    if (space == Bytes::npos || (argv.size() > 1 && equalsIgnoreCase(name.substr(space + 1), argv[1])))
      return name;
  }
  return {};
}

std::expected<const Command*, CommandTable::Refusal> CommandTable::resolve(Argv argv) const {
  if (const Bytes denied = denialOf(argv); !denied.empty())
    return std::unexpected(refuseAbsent(argv, denied.contains(' ')));
  const Family& family = families_[slotOf(argv[0])];
  if (family.name.empty()) return std::unexpected(refuseUnknown(argv, false));

  const Command* command = family.find(argv);
  if (command && command->accepts(argv.size())) return command;
  // A command that has both subcommands and required arguments, as DEBUG does, handles every call that
  // matches no subcommand.
  const bool hasFallback =
      family.command && family.command->arity < -1 && family.command->accepts(argv.size());
  if (hasFallback && leftOutName(argv, true).empty()) return family.command;
  if (!command && argv.size() > 1) return std::unexpected(refuseUnknown(argv, true));
  const std::string name = command ? command->wireName() : lowercase(argv[0]);
  return std::unexpected(Refusal{Refusal::Cause::Arity, arityError(name), command});
}

const Command* CommandTable::find(Argv argv) const { return families_[slotOf(argv[0])].find(argv); }

const Command* CommandTable::Family::find(Argv argv) const {
  if (subcommands.empty() || argv.size() == 1) return command;
  const auto found = std::ranges::find_if(subcommands, [&](const Command* candidate) {
    return equalsIgnoreCase(candidate->name.substr(argv[0].size() + 1), argv[1]);
  });
  return found == subcommands.end() ? nullptr : *found;
}

std::string CommandTable::leftOutName(Argv argv, bool subcommand) const {
  std::string name = uppercase(subcommand ? fmt::format("{} {}", argv[0], argv[1]) : argv[0]);
  const auto covers = [&](Bytes listed) {
    return listed.ends_with('*') ? name.starts_with(listed.substr(0, listed.size() - 1)) : name == listed;
  };
  std::string wireName = lowercase(name);
  std::ranges::replace(wireName, ' ', '|');
  if (profile_->absent.commands.has(wireName)) return "";
  return std::ranges::any_of(leftOut_, covers) && (subcommand || !name.contains(' ')) ? name : "";
}

CommandTable::Refusal CommandTable::refuseUnknown(Argv argv, bool subcommand) const {
  if (const std::string name = leftOutName(argv, subcommand); !name.empty()) {
    return {Refusal::Cause::LeftOut,
            fmt::format("ERR {} is a Redis command that kvlab does not implement", name), nullptr, name};
  }
  return refuseAbsent(argv, subcommand);
}

CommandTable::Refusal CommandTable::refuseAbsent(Argv argv, bool subcommand) const {
  if (!subcommand) return {Refusal::Cause::UnknownCommand, unknownCommandError(argv, *profile_)};
  return {Refusal::Cause::UnknownSubcommand,
          fmt::format("ERR unknown subcommand '{}'. Try {} HELP.", quotable(argv[1]), uppercase(argv[0]))};
}

size_t CommandTable::slotOf(Bytes name) const {
  constexpr uint8_t kCaseBit = 0x20;
  size_t slot = 0;
  for (const char byte : name.substr(0, kQuotedBytes))
    slot = slot * 31 + (static_cast<uint8_t>(byte) | kCaseBit);
  for (;; ++slot) {
    const Bytes occupant = families_[slot % kSlots].name;
    if (occupant.empty() || std::ranges::equal(occupant, name, {}, {}, toUpper)) return slot % kSlots;
  }
}

}  // namespace kvlab
