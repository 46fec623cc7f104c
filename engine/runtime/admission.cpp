#include "runtime/admission.hpp"

#include "base/limits.hpp"
#include "runtime/server.hpp"

namespace kvlab {
namespace {

bool isOneOf(const Command& command, std::initializer_list<Bytes> names) {
  return std::ranges::contains(names, command.name);
}

}  // namespace

Flag effectiveFlags(const Client& client, const Command& command) {
  const bool runsQueue = client.transaction && command.name == "EXEC";
  return runsQueue ? command.spec->flags | client.transaction->flags : command.spec->flags;
}

std::optional<std::string> refusalOf(const Server& server, const Client& client, const Command& command) {
  const Settings& settings = server.context().settings;
  if (!client.authenticated && !settings.requirePass.empty() && !command.spec->has(Flag::NoAuth)) {
    return "NOAUTH Authentication required.";
  }
  const Flag flags = effectiveFlags(client, command);
  if (hasAny(flags, Flag::DenyOom) && server.keyspace().memory() > limits::kDatasetBytes) {
    return concat({"OOM the keys take more than kvlab's limit of ",
                   Decimal(limits::kDatasetBytes / limits::kMegabyte), " MB: delete some to go on"});
  }
  if (settings.minReplicasToWrite > 0 && settings.minReplicasMaxLag > 0 && hasAny(flags, Flag::Write)) {
    return "NOREPLICAS Not enough good replicas to write.";
  }
  // RESP2 could not tell other replies from messages.
  if (client.isSubscriber() && client.protocol == 2 && !command.name.ends_with("SUBSCRIBE") &&
      !isOneOf(command, {"PING", "QUIT", "RESET"})) {
    return concat(
        {"ERR Can't execute '", command.wireName(),
         "': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET are allowed in this context"});
  }
  if (client.monitoring && hasAny(flags, Flag::Write | Flag::ReadOnly | Flag::MayReplicate)) {
    return "ERR Replica can't interact with the keyspace";
  }
  return std::nullopt;
}

bool isQueuedByMulti(const Command& command) {
  return !isOneOf(command, {"EXEC", "DISCARD", "MULTI", "WATCH", "QUIT", "RESET"});
}

}  // namespace kvlab
