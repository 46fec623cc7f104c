// What a server says of its primary or its replica, and takes from another node.
#include "commands/server/info.hpp"
#include "commands/shared/restore.hpp"
#include "nodes/topology.hpp"

namespace kvlab::commands::server {
namespace {

uint64_t replicaOffset(const ReplicationLink& link) { return link.primary().shownOffset(link.offset()); }

const ReplicationLink* listedReplica(const Node& node) {
  return node.link() && node.link()->isListed() ? node.link() : nullptr;
}

constexpr CommandSpec kRole{
    .syntax = "ROLE",
    .since = "2.8.12",
    .flags = Flag::NoScript | Flag::Loading | Flag::Stale | Flag::Fast,
    .keys = kNoKeys,
    .categories = Category::Admin | Category::Dangerous,
    .complexity = "O(1)",
    .summary = "Says whether this server is a primary or a replica, and how far the replica has got.",
};

void role(Call& call) {
  const Node& node = call.server.node();
  ReplyWriter& reply = call.reply;
  reply.vary(Source::Server, rule::Unknown{});
  if (const ReplicationLink* link = node.upstream()) {
    reply.array(5);
    reply.bulk("slave");
    reply.bulk(Cluster::hostFor(call.client));
    reply.integer(link->primary().port());
    reply.bulk(link->isInSync() ? "connected" : "connect");
    reply.integer(link->isInSync() ? static_cast<int64_t>(replicaOffset(*link)) : -1);
    return;
  }
  const ReplicationLink* link = listedReplica(node);
  reply.array(3);
  reply.bulk("master");
  reply.integer(node.shownOffset(node.offset()));
  reply.array(link ? 1 : 0);
  if (!link) return;
  reply.array(3);
  reply.bulk(Cluster::hostFor(call.client));
  reply.bulk(Decimal(link->replica().port()));
  reply.bulk(Decimal(replicaOffset(*link)));
}

constexpr CommandSpec kRestoreAsking{
    .syntax =
        "RESTORE-ASKING key ttl serialized-value [REPLACE] [ABSTTL] [IDLETIME seconds] [FREQ frequency]",
    .since = "3.0.0",
    .optionVersions = kRestoreOptionVersions,
    .flags = kRestore.flags | Flag::Asking,
    .keyUse = kRestore.keyUse,
    .categories = kRestore.categories | Category::Keyspace,
    .complexity = kRestore.complexity,
    .sizes = kRestore.sizes,
    .summary = "RESTORE into a slot that is still moving to this node. MIGRATE sends it.",
};

void addPrimary(InfoText& info, const Call& call, const ReplicationLink& link) {
  const bool isUp = link.isInSync();
  const Decimal seconds(std::max<Millis>(call.server.labTime() - link.changedAt(), 0) / 1000);
  info.add("master_host", Cluster::hostFor(call.client));
  info.count("master_port", link.primary().port());
  info.add("master_link_status", isUp ? "up" : "down");
  info.add("master_last_io_seconds_ago", isUp ? "0" : "-1");
  info.count("master_sync_in_progress", 0);
  info.count("slave_read_repl_offset", replicaOffset(link));
  info.count("slave_repl_offset", replicaOffset(link));
  info.constants(
      "replica_full_sync_buffer_size replica_full_sync_buffer_peak master_current_sync_attempts:1 "
      "master_total_sync_attempts:1");
  info.add(isUp ? "master_link_up_since_seconds" : "master_link_down_since_seconds", seconds);
  if (isUp) info.count("master_client_io_thread", 0);
  info.add("total_disconnect_time_sec", isUp ? Bytes("0") : seconds);
  info.constants("slave_priority:100 slave_read_only:1 replica_announced:1");
}

}  // namespace

void replicationSection(InfoText& info, Call& call) {
  const Node& node = call.server.node();
  const Settings& settings = call.context.settings;
  const ReplicationLink* upstream = node.upstream();
  const ReplicationLink* link = listedReplica(node);
  info.add("role", upstream ? "slave" : "master");
  if (upstream) addPrimary(info, call, *upstream);
  info.count("connected_slaves", link ? 1 : 0);
  if (settings.minReplicasToWrite > 0 && settings.minReplicasMaxLag > 0)
    info.add("min_slaves_good_slaves", Decimal(node.goodReplicas()));
  if (link) {
    // "lag" is the seconds since the replica was last heard from, not how far behind it is.
    info.add("slave0",
             fmt::format("ip={},port={},state=online,offset={},lag={}{}", Cluster::hostFor(call.client),
                         link->replica().port(), replicaOffset(*link), link->silence() / 1000,
                         info.part("io-thread", "0")));
  }
  info.add("master_failover_state", "no-failover");
  info.add("master_replid",
           idOfRun(upstream ? upstream->primary().server().context() : call.context, "replication"));
  info.add("master_replid2", "0000000000000000000000000000000000000000");
  info.count("master_repl_offset", upstream ? replicaOffset(*upstream) : node.shownOffset(node.offset()));
  info.constants(
      "second_repl_offset:-1 repl_backlog_active repl_backlog_size:1048576 repl_backlog_first_byte_offset "
      "repl_backlog_histlen");
}

std::span<const Command> replicationCommands() {
  static constexpr Command kCommands[] = {{kRole, role}, {kRestoreAsking, restoreKey}};
  return kCommands;
}

}  // namespace kvlab::commands::server
