// What a cluster client asks before its first command, and when it has been redirected.
#include "commands/cluster/mode.hpp"
#include "commands/shared/help.hpp"

namespace kvlab::commands::cluster {
namespace {

// A node as the calling client's server sees it.
struct Member {
  Member(const Call& call, const Node& member)
      : node(member),
        primary(clusterOf(call).primaryOf(member.shard(), call.server.node())),
        isMyself(&member == &call.server.node()),
        hasFailed(clusterOf(call).hasFailed(member, call.server.node())),
        host(Cluster::hostFor(call.client)),
        port(member.port()) {
    // The lab may listen on several ports for one node.
    const Bytes own = call.client.localAddress;
    if (isMyself) port = parseInteger(own.substr(own.rfind(':') + 1)).value_or(port);
  }

  bool hasSlots() const { return &node == &primary; }
  // A failed primary that has been replaced is a primary with no slots.
  bool isReplica() const { return !hasSlots() && node.role() != Node::Role::Former; }

  const Node& node;
  const Node& primary;
  bool isMyself;
  bool hasFailed;
  Bytes host;
  int64_t port;
};

// Its primary comes first.
std::vector<Member> membersOf(const Call& call, size_t shard) {
  std::vector<Member> members;
  for (const bool wantsPrimary : {true, false}) {
    for (const Node* node : topologyOf(call).listedNodes()) {
      const Member member(call, *node);
      if (node->shard() == shard && member.hasSlots() == wantsPrimary) members.push_back(member);
    }
  }
  return members;
}

std::vector<SlotRange> rangesOf(const Call& call, size_t shard) {
  std::vector<SlotRange> ranges = clusterOf(call).ranges();
  std::erase_if(ranges, [&](const SlotRange& range) { return range.shard != shard; });
  return ranges;
}

consteval CommandSpec topologySpec(CommandSpec spec) {
  spec.flags |= Flag::Loading | Flag::Stale;
  spec.keys = kNoKeys;
  spec.complexity = "O(1)";
  return spec;
}

constexpr auto kClusterInfo = topologySpec({
    .syntax = "CLUSTER INFO",
    .since = "3.0.0",
    .tips = Tip::NondeterministicOutput,
    .summary = "Whether the cluster is up, and how many nodes and slots it has.",
});

void clusterInfo(Call& call) {
  const Cluster& cluster = clusterOf(call);
  const Node& viewer = call.server.node();
  int size = 0;
  int failed = 0;
  for (size_t shard = 0; shard < topologyOf(call).shardCount(); ++shard) {
    size += cluster.slotCount(shard) > 0 ? 1 : 0;
    if (cluster.hasFailed(cluster.primaryOf(shard, viewer), viewer)) failed += cluster.slotCount(shard);
  }
  call.reply.verbatim(fmt::format(
      "cluster_state:{}\r\ncluster_slots_assigned:{}\r\ncluster_slots_ok:{}\r\ncluster_slots_pfail:0\r\n"
      "cluster_slots_fail:{}\r\ncluster_known_nodes:{}\r\ncluster_size:{}\r\ncluster_current_epoch:{}\r\n"
      "cluster_my_epoch:{}\r\n",
      cluster.isUp(viewer) ? "ok" : "fail", kSlots, kSlots - failed, failed,
      topologyOf(call).listedNodes().size(), size, cluster.currentEpoch(), cluster.epochOf(viewer.shard())));
}

constexpr auto kMyid = topologySpec({
    .syntax = "CLUSTER MYID",
    .since = "3.0.0",
    .summary = "This node's id.",
});

void myid(Call& call) { call.reply.bulk(idOf(call.server.node())); }

constexpr auto kMyshardid = topologySpec({
    .syntax = "CLUSTER MYSHARDID",
    .since = "7.2.0",
    .tips = Tip::NondeterministicOutput,
    .summary = "The id of this node's shard, which a primary and its replica share.",
});

void myshardid(Call& call) {
  constexpr size_t kFirstShardId = 0x101;
  call.reply.bulk(idOfNumber(kFirstShardId + call.server.node().shard()));
}

std::string nodeLine(const Call& call, const Member& member) {
  constexpr int64_t kBusPortDistance = 10'000;
  const Cluster& cluster = clusterOf(call);
  const size_t shard = member.node.shard();
  std::string line =
      fmt::format("{} {}:{}@{} {}{}{} {} 0 {} {} {}", idOf(member.node), member.host, member.port,
                  member.port + kBusPortDistance, member.isMyself ? "myself," : "",
                  member.isReplica() ? "slave" : "master", member.hasFailed ? ",fail" : "",
                  member.isReplica() ? idOf(member.primary) : "-", member.isMyself ? 0 : call.now(),
                  cluster.epochOf(shard), member.hasFailed ? "disconnected" : "connected");
  if (!member.hasSlots()) return line;
  for (const SlotRange& range : rangesOf(call, shard))
    line += range.first == range.last ? fmt::format(" {}", range.first)
                                      : fmt::format(" {}-{}", range.first, range.last);
  if (!member.isMyself) return line;
  const auto addMoves = [&](const std::map<int, size_t>& moves, Bytes arrow) {
    for (const auto& [slot, other] : moves)
      line += fmt::format(" [{}{}{}]", slot, arrow, idOf(cluster.primaryOf(other, member.node)));
  };
  addMoves(cluster.movesOf(shard).migrating, "->-");
  addMoves(cluster.movesOf(shard).importing, "-<-");
  return line;
}

constexpr auto kNodes = topologySpec({
    .syntax = "CLUSTER NODES",
    .since = "3.0.0",
    .tips = Tip::NondeterministicOutput,
    .summary = "A line for each node, with its address, role and slots.",
});

void nodes(Call& call) {
  std::string text;
  for (const Node* node : topologyOf(call).listedNodes()) text += nodeLine(call, {call, *node}) + '\n';
  call.reply.verbatim(text);
}

constexpr auto kReplicas = topologySpec({
    .syntax = "CLUSTER REPLICAS node-id",
    .since = "5.0.0",
    .flags = Flag::Admin,
    .tips = Tip::NondeterministicOutput,
    .summary = "The lines of CLUSTER NODES for a primary's replicas.",
});
constexpr auto kSlaves = topologySpec({
    .syntax = "CLUSTER SLAVES node-id",
    .since = "3.0.0",
    .flags = Flag::Admin,
    .tips = Tip::NondeterministicOutput,
    .summary = kReplicas.summary,
    .replacedBy = "CLUSTER REPLICAS",
});

void replicas(Call& call) {
  const Member asked(call, takeNode(call));
  if (asked.isReplica()) fail("ERR The specified node is not a master");
  const Member last = membersOf(call, asked.node.shard()).back();
  const bool hasOne = asked.hasSlots() && last.isReplica();
  call.reply.array(hasOne ? 1 : 0);
  if (hasOne) call.reply.bulk(nodeLine(call, last));
}

constexpr auto kCountFailureReports = topologySpec({
    .syntax = "CLUSTER COUNT-FAILURE-REPORTS node-id",
    .since = "3.0.0",
    .flags = Flag::Admin,
    .tips = Tip::NondeterministicOutput,
    .summary = "How many other primaries take a node for failed.",
});

void countFailureReports(Call& call) {
  const Node& suspect = takeNode(call);
  const Cluster& cluster = clusterOf(call);
  call.reply.integer(std::ranges::count_if(topologyOf(call).nodes(), [&](const Node* node) {
    const bool isHeard = node != &call.server.node() && !cluster.hasFailed(*node, call.server.node());
    return node->role() == Node::Role::Primary && isHeard && cluster.hasFailed(suspect, *node);
  }));
}

constexpr auto kClusterSlots = topologySpec({
    .syntax = "CLUSTER SLOTS",
    .since = "3.0.0",
    .tips = Tip::NondeterministicOutput,
    .summary = "Each range of slots, with the nodes that serve it.",
    .replacedBy = "CLUSTER SHARDS",
});

void slotRanges(Call& call) {
  ReplyWriter& reply = call.reply;
  const std::vector<SlotRange> ranges = clusterOf(call).ranges();
  reply.array(ranges.size());
  for (const auto& [first, last, shard] : ranges) {
    std::vector<Member> members = membersOf(call, shard);
    if (members.size() > 1 && (members[1].hasFailed || !members[1].isReplica())) members.pop_back();
    reply.array(2 + members.size());
    reply.integer(first);
    reply.integer(last);
    for (const Member& member : members) {
      reply.array(4);
      reply.bulk(member.host);
      reply.integer(member.port);
      reply.bulk(idOf(member.node));
      reply.map(0);
    }
  }
}

constexpr auto kShards = topologySpec({
    .syntax = "CLUSTER SHARDS",
    .since = "7.0.0",
    .tips = Tip::NondeterministicOutput,
    .summary = "Each shard, with its slots and its nodes.",
});

void describeMember(ReplyWriter& reply, const Member& member) {
  const Node& node = member.node;
  reply.map(7);
  reply.bulk("id");
  reply.bulk(idOf(node));
  reply.bulk("port");
  reply.integer(member.port);
  for (const Bytes word :
       std::initializer_list<Bytes>{"ip", member.host, "endpoint", member.host, "role",
                                    member.isReplica() ? "replica" : "master", "replication-offset"}) {
    reply.bulk(word);
  }
  reply.integer(node.upstream() ? member.primary.shownOffset(node.upstream()->offset())
                                : node.shownOffset(node.offset()));
  reply.bulk("health");
  reply.bulk(member.hasFailed ? "fail" : "online");
}

void shards(Call& call) {
  ReplyWriter& reply = call.reply;
  reply.array(topologyOf(call).shardCount());
  for (size_t shard = 0; shard < topologyOf(call).shardCount(); ++shard) {
    const std::vector<SlotRange> ranges = rangesOf(call, shard);
    const std::vector<Member> members = membersOf(call, shard);
    reply.map(2);
    reply.bulk("slots");
    reply.array(2 * ranges.size());
    for (const SlotRange& range : ranges) {
      reply.integer(range.first);
      reply.integer(range.last);
    }
    reply.bulk("nodes");
    reply.array(members.size());
    for (const Member& member : members) describeMember(reply, member);
  }
}

constexpr CommandSpec kClusterFailover{
    .syntax = "CLUSTER FAILOVER [FORCE|TAKEOVER]",
    .since = "3.0.0",
    .flags = Flag::Admin | Flag::Stale | Flag::NoAsyncLoading,
    .keys = kNoKeys,
    .complexity = "O(1)",
    .summary = "Sent to a replica: it catches up with its primary, and the two swap roles.",
};

void clusterFailover(Call& call) {
  if (call.args.remaining() > 1) failSubcommandSyntax(call);
  const bool isForced = call.args.accept("FORCE") || call.args.accept("TAKEOVER");
  call.args.finish();
  const Node& node = call.server.node();
  if (!node.upstream()) fail("ERR You should send CLUSTER FAILOVER to a replica");
  const Node& primary = node.upstream()->primary();
  if (!isForced && (primary.isStopped() || primary.isCutOff() || node.isCutOff()))
    fail("ERR Master is down or failed, please use CLUSTER FAILOVER FORCE");
  topologyOf(call).handOverSoon(node.shard());
  call.reply.ok();
}

constexpr auto kClusterHelp = helpSpec({.syntax = "CLUSTER HELP", .since = "5.0.0"});

}  // namespace

std::span<const Command> topologyCommands() {
  static constexpr Command kCommands[] = {{kClusterInfo, inCluster<clusterInfo>},
                                          {kMyid, inCluster<myid>},
                                          {kMyshardid, inCluster<myshardid>},
                                          {kNodes, inCluster<nodes>},
                                          {kReplicas, inCluster<replicas>},
                                          {kSlaves, inCluster<replicas>},
                                          {kCountFailureReports, inCluster<countFailureReports>},
                                          {kClusterSlots, inCluster<slotRanges>},
                                          {kShards, inCluster<shards>},
                                          {kClusterFailover, inCluster<clusterFailover>},
                                          {kClusterHelp, inCluster<replyWithHelp>}};
  return kCommands;
}

}  // namespace kvlab::commands::cluster
