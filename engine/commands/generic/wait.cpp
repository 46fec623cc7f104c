#include "commands/shared/deadline.hpp"
#include "nodes/replication_link.hpp"

namespace kvlab::commands::generic {
namespace {

// Each returns the time at which a client's last write reaches the replica or the disk: now if it already
// has, and none if it never will.
using ArrivalTime = std::optional<Millis>;

ArrivalTime onReplica(Server& server, const Client& client) {
  const ReplicationLink* replica = server.node().link();
  if (!replica || !replica->isListed()) return std::nullopt;
  return replica->offset() >= client.lastWrite.offset ? server.now() : replica->arrivalOf(client.lastWrite);
}

ArrivalTime inLog(Server& server, const Client& client) {
  const auto& log = server.node().disk().log();
  const Settings& settings = server.context().settings;
  if (log && log->confirmedOffset() >= client.lastWrite.offset) return server.now();
  if (!log || settings.fsync() == Fsync::Never) return std::nullopt;
  return log->nextFlush(settings).value_or(tickAfter(server.now()));
}

ArrivalTime inReplicaLog(Server& server, const Client& client) {
  const ReplicationLink* replica = server.node().link();
  const ArrivalTime arrival = onReplica(server, client);
  if (!arrival) return std::nullopt;
  const Settings& settings = replica->replica().server().context().settings;
  if (settings.appendOnly == 0) return std::nullopt;
  if (replica->copiedOffset() >= client.lastWrite.offset) return server.now();
  if (settings.fsync() == Fsync::Never) return std::nullopt;
  return std::max(flushTime(settings.fsync(), replica->arrivalOf(client.lastWrite).value_or(*arrival)),
                  *arrival);
}

int countOf(ArrivalTime arrival, const Server& server) { return arrival && *arrival <= server.now() ? 1 : 0; }

// The time at which `wanted` replicas, or disks, have the write. There is at most one of each.
ArrivalTime whenReached(int64_t wanted, ArrivalTime arrival, Millis now) {
  // Redis stores the number that a blocked client waits for in 32 bits.
  const int32_t awaited = wanted > 0 ? static_cast<int32_t>(wanted) : 0;
  if (awaited <= 0) return now;
  return awaited == 1 ? arrival : std::nullopt;
}

void replyOrWait(Call& call, ArrivalTime reached, std::optional<Millis> deadline,
                 decltype(Wait::giveUp) reply) {
  if (!call.canBlock || countOf(reached, call.server) > 0) return reply(call.server, call.client, call.reply);
  Wait& wait = call.block({}, {}, deadline);
  wait.retryAt = reached;
  wait.giveUp = reply;
}

constexpr CommandSpec kWait{
    .syntax = "WAIT numreplicas timeout",
    .since = "3.0.0",
    .flags = Flag::Blocking,
    .keys = kNoKeys,
    .categories = Category::Connection,
    .tips = Tip::RequestAllShards | Tip::ResponseMin,
    .complexity = "O(1)",
    .summary = "Waits until so many replicas have this client's writes, and says how many have.",
};

void replyToWait(Server& server, const Client& client, ReplyWriter& reply) {
  reply.integer(countOf(onReplica(server, client), server));
}

void waitForReplicas(Call& call) {
  if (call.context.isReplica) {
    fail(
        "ERR WAIT cannot be used with replica instances. Please also note that since Redis 4.0 if a replica "
        "is "
        "configured to be writable (which is not the default) writes to replicas are just local and are not "
        "propagated.");
  }
  const auto replicas = call.args.take<int64_t>();
  const auto deadline = toTimeoutInMillis(call, call.args.take<Bytes>());
  replyOrWait(call, whenReached(replicas, onReplica(call.server, call.client), call.now()), deadline,
              replyToWait);
}

constexpr CommandSpec kWaitaof{
    .syntax = "WAITAOF numlocal numreplicas timeout",
    .since = "7.2.0",
    .flags = Flag::Blocking,
    .keys = kNoKeys,
    .categories = Category::Connection,
    .tips = Tip::RequestAllShards | Tip::ResponseMin,
    .complexity = "O(1)",
    .summary = "Waits until this client's writes are on disk, in the log here and on so many replicas.",
};

void replyToWaitaof(Server& server, const Client& client, ReplyWriter& reply) {
  reply.array(2);
  reply.integer(countOf(inLog(server, client), server));
  reply.integer(countOf(inReplicaLog(server, client), server));
}

void waitForLogs(Call& call) {
  const int64_t local = toIntegerBetween(call.args.take<Bytes>(), 0, 1);
  const int64_t replicas =
      toIntegerFrom(call.args.take<Bytes>(), 0, "ERR value is out of range, must be positive");
  const auto deadline = toTimeoutInMillis(call, call.args.take<Bytes>());
  if (call.context.isReplica) {
    fail(
        "ERR WAITAOF cannot be used with replica instances. Please also note that writes to replicas are "
        "just "
        "local and are not propagated.");
  }
  if (local > 0 && call.context.settings.appendOnly == 0) {
    fail("ERR WAITAOF cannot be used when numlocal is set but appendonly is disabled.");
  }
  const ArrivalTime here = whenReached(local, inLog(call.server, call.client), call.now());
  const ArrivalTime there = whenReached(replicas, inReplicaLog(call.server, call.client), call.now());
  replyOrWait(call, here && there ? std::max(here, there) : std::nullopt, deadline, replyToWaitaof);
}

}  // namespace

std::span<const Command> waitCommands() {
  static constexpr Command kCommands[] = {{kWait, waitForReplicas}, {kWaitaof, waitForLogs}};
  return kCommands;
}

}  // namespace kvlab::commands::generic
