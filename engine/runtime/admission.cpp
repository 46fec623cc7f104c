#include "runtime/admission.hpp"

#include "base/limits.hpp"
#include "runtime/server.hpp"

namespace kvlab {
namespace {

bool runsTransaction(const Client& client, const Command& command) {
  return client.transaction && command.spec->has(Flag::RunsTransaction);
}

std::string cannotPersistError(const Server& server) {
  return fmt::format(
      "MISCONF {0} is configured to save RDB snapshots, but it's currently unable to persist to disk. "
      "Commands that may modify the data set are disabled, because this instance is configured to report "
      "errors during writes if RDB snapshotting fails (stop-writes-on-bgsave-error option). Please check the "
      "{0} logs for details about the RDB error.",
      server.context().profile().vendorName());
}

bool cannotPersist(const Server& server) {
  const Settings& settings = server.context().settings;
  return !settings.savePoints.empty() && settings.stopWritesOnBgsaveError != 0 &&
         server.sink()->hasSaveFailed();
}

}  // namespace

Request requestOf(Server& server, const Client& client, const Command& command, Argv argv) {
  const CommandSpec& spec = *command.spec;
  const Flag flags = spec.flagsOfCall ? spec.flagsOfCall(server, argv, spec.flags) : spec.flags;
  return {command, argv, runsTransaction(client, command) ? flags | client.transaction->flags : flags};
}

std::optional<std::string> refusalByAcl(Server& server, const Client& client, const Command& command,
                                        Argv argv) {
  const auto denial = server.access().enforce(client, command, argv);
  if (!denial) return std::nullopt;
  return acl::errorOfRequest(*denial, client.user->name(), server.context().profile());
}

std::optional<std::string> refusalOfSender(Server& server, const Client& client, const Request& request) {
  if (!client.authenticated && server.access().requiresLogin() && !request.command.spec->has(Flag::NoAuth)) {
    return "NOAUTH Authentication required.";
  }
  if (client.transaction && request.command.spec->has(Flag::NoMulti)) {
    if (!server.context().has(Quirk::NamesRefusedInTransaction))
      return "ERR Command not allowed inside a transaction";
    return fmt::format("ERR Command '{}' not allowed inside a transaction", request.command.wireName());
  }
  return refusalByAcl(server, client, request.command, request.argv);
}

Route routeOf(const Server& server, const Client& client, const Request& request) {
  std::vector<Bytes> words = request.command.routedWords(request.argv);
  if (runsTransaction(client, request.command)) {
    for (const auto& [command, argv] : client.transaction->commands)
      words.append_range(command->routedWords(std::vector<Bytes>(argv.begin(), argv.end())));
  }
  return server.peers().route(words, request.flags, client);
}

bool refusesStaleReads(const Server& server) {
  return server.context().settings.replicaServeStaleData == 0 && server.peers().isStale();
}

std::optional<std::string> refusalOfWrite(const Server& server, Flag flags) {
  const Settings& settings = server.context().settings;
  if (hasAny(flags, Flag::DenyOom) && server.keyspace().memory() > limits::kDatasetBytes) {
    return fmt::format("OOM the keys take more than kvlab's limit of {} MB: delete some to go on",
                       limits::kDatasetBytes / limits::kMegabyte);
  }
  if (hasAny(flags, Flag::Write) && cannotPersist(server)) return cannotPersistError(server);
  if (server.context().isReplica)
    return hasAny(flags, Flag::Write) ? std::optional(std::string(kReadOnlyReplica)) : std::nullopt;
  // min-replicas-max-lag limits the time since a replica last answered, not how far behind it is.
  if (settings.minReplicasToWrite > 0 && settings.minReplicasMaxLag > 0 && hasAny(flags, Flag::Write) &&
      settings.minReplicasToWrite > server.peers().goodReplicas()) {
    return "NOREPLICAS Not enough good replicas to write.";
  }
  return std::nullopt;
}

std::optional<std::string> refusalOf(const Server& server, const Client& client, const Request& request) {
  const auto& [command, argv, flags] = request;
  if (server.isOutOfMemory() && hasAny(flags, Flag::DenyOom)) return std::string(kOverMaxmemory);
  if (auto refusal = refusalOfWrite(server, flags)) return refusal;
  if (cannotPersist(server) && command.spec->has(Flag::HealthCheck)) return cannotPersistError(server);
  // RESP2 could not tell other replies from messages.
  if (client.isSubscriber() && client.protocol == 2 && !command.spec->has(Flag::AllowSubscribed)) {
    return fmt::format(
        "ERR Can't execute '{}': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET are allowed in "
        "this context",
        command.wireName());
  }
  if (!hasAny(flags, Flag::Stale) && refusesStaleReads(server)) return std::string(kPrimaryDown);
  if (client.monitoring && hasAny(flags, Flag::Write | Flag::ReadOnly | Flag::MayReplicate)) {
    return "ERR Replica can't interact with the keyspace";
  }
  return std::nullopt;
}

}  // namespace kvlab
