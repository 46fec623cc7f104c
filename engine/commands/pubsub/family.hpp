#pragma once

#include "runtime/command_table.hpp"

namespace kvlab::commands::pubsub {

inline constexpr Flag kPubSubFlags = Flag::PubSub | Flag::Loading | Flag::Stale;

std::span<const Command> messageCommands();
std::span<const Command> censusCommands();

inline void addCommands(CommandTable& table) {
  for (const auto commands : {messageCommands(), censusCommands()}) table.add("pubsub", commands);
}

}  // namespace kvlab::commands::pubsub
