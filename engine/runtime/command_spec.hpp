#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "protocol/request_reader.hpp"
#include "runtime/quantity.hpp"

namespace kvlab {

// As COMMAND lists them, in its order.
enum class Flag : uint32_t {
  None = 0,
  Write = 1 << 0,
  ReadOnly = 1 << 1,
  DenyOom = 1 << 2,
  Admin = 1 << 3,
  PubSub = 1 << 4,
  NoScript = 1 << 5,
  Blocking = 1 << 6,
  Loading = 1 << 7,
  Stale = 1 << 8,
  SkipMonitor = 1 << 9,
  SkipSlowlog = 1 << 10,
  Fast = 1 << 11,
  NoAuth = 1 << 12,
  NoMandatoryKeys = 1 << 13,
  NoAsyncLoading = 1 << 14,
  NoMulti = 1 << 15,
  AllowBusy = 1 << 16,
  // Not listed: no write, yet Redis may send it to replicas, so CLIENT PAUSE WRITE holds it back.
  MayReplicate = 1 << 17,
  // Not listed: a cluster routes it by its shard channels, as if they were keys.
  RoutedByChannel = 1 << 18,
};

constexpr Flag operator|(Flag left, Flag right) {
  return static_cast<Flag>(static_cast<uint32_t>(left) | static_cast<uint32_t>(right));
}

constexpr bool hasAny(Flag flags, Flag wanted) {
  return (static_cast<uint32_t>(flags) & static_cast<uint32_t>(wanted)) != 0;
}

// Which arguments are keys. Positions count from the command's name; a negative `last` counts from the end.
struct KeyPositions {
  int first = 1;
  int last = 1;
  int step = 1;
  // The position of a `numkeys` argument that more keys follow, `countedStep` apart.
  int countAt = 0;
  int countedStep = 1;
  // For what the above cannot say: adds more keys. The arity is right, but the arguments may be any nonsense.
  void (*findMore)(Argv argv, std::vector<Bytes>& keys) = nullptr;

  constexpr bool isMovable() const { return countAt > 0 || findMore; }
  std::vector<Bytes> find(Argv argv) const;
};

inline constexpr KeyPositions kNoKeys{.first = 0, .last = 0, .step = 0};
inline constexpr KeyPositions kAllKeys{.last = -1};
inline constexpr KeyPositions kTwoKeys{.last = 2};
inline constexpr KeyPositions kKeyAfterSubcommand{.first = 2, .last = 2};

constexpr KeyPositions countedKeys(int countAt) {
  return {.first = 0, .last = 0, .step = 0, .countAt = countAt};
}

struct SizeSymbol {
  char letter = 0;
  Quantity quantity{};
};

class Server;

// All that is known about a command without running it.
struct CommandSpec {
  // The name, then the arguments: UPPER is typed as it is, lower-case is a placeholder, [a] is optional,
  // <a|b> and [a|b] choose, [a b ...] repeats. A second upper-case word makes it a subcommand. A placeholder
  // for a key is `key`, `source`, `destination` or `newkey`.
  Bytes syntax;
  Flag flags = Flag::None;
  KeyPositions keys{};
  // Counts the name; negative means "at least". Left 0, it follows from the syntax.
  int arity = 0;
  Bytes complexity;
  // For a command documented as "`complexity` for each item": what is shown when it is given several.
  Bytes batchComplexity{};
  // What each letter of both complexities stands for.
  std::array<SizeSymbol, 3> sizes{};
  Bytes summary;
  // Set if the command is deprecated.
  Bytes replacedBy{};
  // Set if its arguments can change its flags, as a script's first line does.
  Flag (*flagsOfCall)(Server& server, Argv argv, Flag flags) = nullptr;

  constexpr bool has(Flag flag) const { return hasAny(flags, flag); }
};

// The leading words of a syntax: "GET" or "OBJECT ENCODING".
constexpr Bytes nameInSyntax(Bytes syntax) {
  const size_t firstEnd = syntax.find(' ');
  const bool subcommand = firstEnd != Bytes::npos && isUpper(syntax[firstEnd + 1]);
  return syntax.substr(0, subcommand ? syntax.find(' ', firstEnd + 1) : firstEnd);
}

// Counts the words outside [ ], taking a <choice> as the words of its first branch.
constexpr int arityInSyntax(Bytes syntax) {
  int required = 1;
  int optionalDepth = 0;
  bool laterBranch = false;
  bool open = false;
  for (size_t index = 0; index < syntax.size(); ++index) {
    const char byte = syntax[index];
    open |= byte == '[';
    optionalDepth += byte == '[' ? 1 : byte == ']' ? -1 : 0;
    if (optionalDepth > 0) continue;
    if (byte == '|' || byte == '>') laterBranch = byte == '|';
    if (byte == ' ' && !laterBranch && syntax[index + 1] != '[') ++required;
  }
  return open ? -required : required;
}

struct Call;

// A spec with its handler.
struct Command {
  consteval Command(const CommandSpec& commandSpec, void (*commandHandler)(Call&))
      : spec(&commandSpec),
        handler(commandHandler),
        name(nameInSyntax(commandSpec.syntax)),
        arity(commandSpec.arity != 0 ? commandSpec.arity : arityInSyntax(commandSpec.syntax)),
        nameWords(name.contains(' ') ? 2 : 1) {}

  const CommandSpec* spec;
  void (*handler)(Call&);
  Bytes name;
  int arity;
  size_t nameWords;

  bool isSubcommand() const { return nameWords > 1; }
  bool accepts(size_t words) const {
    return arity >= 0 ? words == static_cast<size_t>(arity) : words >= static_cast<size_t>(-arity);
  }
  // As errors and statistics spell it: "get", "object|encoding".
  std::string wireName() const;
  // The arguments that a cluster wants in one slot.
  std::vector<Bytes> routedWords(Argv argv) const;
};

}  // namespace kvlab
