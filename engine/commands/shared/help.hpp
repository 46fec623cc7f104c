#pragma once

#include "runtime/call.hpp"

namespace kvlab {

// The handler of every HELP subcommand: lists the subcommands beside it, from their specs.
void replyWithHelp(Call& call);

consteval CommandSpec helpSpec(Bytes syntax) {
  return {.syntax = syntax,
          .flags = Flag::Loading | Flag::Stale,
          .keys = kNoKeys,
          .complexity = "O(1)",
          .summary = "Lists the subcommands."};
}

// For a subcommand whose further arguments make no sense.
[[noreturn]] void failSubcommandSyntax(const Call& call);

}  // namespace kvlab
