#include "commands/server/unrun_commands.hpp"

namespace kvlab::commands::server {
namespace {

consteval CommandSpec replicationSpec(Bytes syntax, RedisVersion since) {
  return {.syntax = syntax, .since = since, .flags = Flag::Admin, .keys = kNoKeys};
}

constexpr auto kUnrunFailover = replicationSpec("FAILOVER [option ...]", "6.2.0");
constexpr auto kUnrunPsync = replicationSpec("PSYNC replication-id offset [option ...]", "2.8.0");
constexpr auto kUnrunReplconf = replicationSpec("REPLCONF [option ...]", "3.0.0");
constexpr auto kUnrunReplicaof = replicationSpec("REPLICAOF host port", "5.0.0");
constexpr auto kUnrunSlaveof = replicationSpec("SLAVEOF host port", "1.0.0");
constexpr auto kUnrunSync = replicationSpec("SYNC", "1.0.0");

template <const CommandSpec& kSpec>
constexpr Command kUnrun{kSpec, nullptr};

}  // namespace

std::span<const CommandTable::Listing> unrunCommands() {
  static constexpr CommandTable::Listing kListings[] = {
      {&kUnrun<kUnrunFailover>, Group::Server}, {&kUnrun<kUnrunPsync>, Group::Server},
      {&kUnrun<kUnrunReplconf>, Group::Server}, {&kUnrun<kUnrunReplicaof>, Group::Server},
      {&kUnrun<kUnrunSlaveof>, Group::Server},  {&kUnrun<kUnrunSync>, Group::Server}};
  return kListings;
}

}  // namespace kvlab::commands::server
