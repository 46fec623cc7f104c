#pragma once

#include <expected>
#include <span>
#include <vector>

#include "runtime/command_group.hpp"

namespace kvlab {

// A command as COMMAND sees it: with its subcommands inside.
struct CatalogueEntry {
  // "get", "object", "object|encoding".
  std::string name;
  Group group;
  // Null if the name only introduces subcommands.
  const Command* command = nullptr;
  std::vector<CatalogueEntry> subcommands{};
};

// Finds commands by name, in any letter case.
class CommandTable {
 public:
  struct Refusal {
    enum class Cause { UnknownCommand, UnknownSubcommand, Arity, LeftOut };
    Cause cause;
    // The error reply.
    std::string message;
    // Set for a wrong number of arguments to a known command.
    const Command* command = nullptr;
    // The name of a command or subcommand that is left out, in upper case.
    std::string leftOut{};
  };

  explicit CommandTable(const Profile& profile) : profile_(&profile) {}

  const Profile& profile() const { return *profile_; }

  // The commands must have static storage.
  void add(Group group, std::span<const Command> commands);
  // Names of commands or subcommands ("SCRIPT DEBUG") that Redis has and kvlab has not.
  void addLeftOut(std::span<const Bytes> names) {
    leftOut_.insert(leftOut_.end(), names.begin(), names.end());
  }

  // Makes commands unknown to clients, as a managed host does, in place of those denied before. A name is
  // "KEYS", "CONFIG" or "CONFIG SET", in upper case.
  void deny(std::vector<std::string> names);
  const std::vector<std::string>& denied() const { return denied_; }
  // The name by which the request is denied; empty if it is not.
  Bytes denialOf(Argv argv) const;

  // The command that `argv` calls, if it can be called so.
  std::expected<const Command*, Refusal> resolve(Argv argv) const;

  // The same, whatever the number of arguments, and even if it is denied. Null if there is none.
  const Command* find(Argv argv) const;

  struct Listing {
    const Command* command;
    Group group;
  };

  // Without those that are denied.
  const std::vector<Listing>& all() const { return denied_.empty() ? listings_ : allowed_; }
  // Those of them that Redis has, by name.
  const std::vector<CatalogueEntry>& catalogue() const;

 private:
  // A command name with its subcommands.
  struct Family {
    // In upper case; empty in a free slot.
    Bytes name;
    // Null if the name only introduces subcommands.
    const Command* command = nullptr;
    std::vector<const Command*> subcommands;

    const Command* find(Argv argv) const;
  };

  // The size of the open-addressing hash table: a power of two, well above the number of names.
  static constexpr size_t kSlots = 512;

  // The family of that name, or the free slot where it would be.
  size_t slotOf(Bytes name) const;

  // Empty unless the command, or the subcommand, is left out.
  std::string leftOutName(Argv argv, bool subcommand) const;
  // These say that it is left out, if it is; and that the server has no such command.
  Refusal refuseUnknown(Argv argv, bool subcommand) const;
  Refusal refuseAbsent(Argv argv, bool subcommand) const;

  const Profile* profile_;
  std::vector<Family> families_ = std::vector<Family>(kSlots);
  std::vector<Listing> listings_;
  std::vector<Bytes> leftOut_;
  std::vector<std::string> denied_;
  std::vector<Listing> allowed_;
  // Empty until it is asked for.
  mutable std::vector<CatalogueEntry> catalogue_;
};

std::string arityError(Bytes wireName);

}  // namespace kvlab
