#include "nodes/cluster.hpp"

#include <cmath>

#include "nodes/topology.hpp"
#include "persistence/rdb/payload.hpp"

namespace kvlab {
namespace {

void moveKey(Bytes key, Server& from, Server& to) {
  const Value& value = *from.database(0).peek(key)->value.value;
  std::unique_ptr<Value> copy = rdb::restore(to.context(), rdb::dump(from.context(), value));
  const Record record = from.database(0).take(key);
  to.database(0).restore(key, {.value = std::move(copy), .deadline = record.deadline});
  from.keyspace().stats.touched = to.keyspace().stats.touched = false;
}

}  // namespace

std::vector<SlotRange> Cluster::equalRanges(size_t shards) {
  std::vector<SlotRange> ranges;
  for (size_t shard = 0; shard < shards; ++shard) {
    const double end = static_cast<double>(kSlots * (shard + 1)) / static_cast<double>(shards);
    ranges.push_back(
        {shard == 0 ? 0 : ranges.back().last + 1, static_cast<int>(std::lround(end)) - 1, shard});
  }
  return ranges;
}

std::vector<SlotRange> Cluster::ranges() const {
  std::vector<SlotRange> ranges;
  for (int slot = 0; slot < kSlots; ++slot) {
    if (ranges.empty() || ranges.back().shard != ownerOf(slot)) ranges.push_back({slot, slot, ownerOf(slot)});
    ranges.back().last = slot;
  }
  return ranges;
}

bool Cluster::mayHold(size_t shard, int slot) const {
  return ownerOf(slot) == shard || movesOf(shard).importing.contains(slot);
}

Node& Cluster::primaryOf(size_t shard, const Node& viewer) const {
  const Topology::Shard& nodes = topology_.shard(shard);
  return viewer.role() == Node::Role::Former && viewer.shard() == shard ? *nodes.second : *nodes.primary;
}

bool Cluster::hasFailed(const Node& node, const Node& viewer) const {
  if (&node == &viewer) return false;
  const Server& server = viewer.server();
  const std::optional<Millis> cutOffAt = earlier(node.cutOffAt(), viewer.cutOffAt());
  return node.isStopped() ||
         (cutOffAt && server.labTime() - *cutOffAt >= server.context().settings.clusterNodeTimeout);
}

bool Cluster::isUp(const Node& viewer) const {
  int serving = 0;
  int failed = 0;
  for (size_t shard = 0; shard < shards_.size(); ++shard) {
    if (slotCount(shard) == 0) continue;
    ++serving;
    failed += hasFailed(primaryOf(shard, viewer), viewer) ? 1 : 0;
  }
  const bool needsAll = viewer.server().context().settings.clusterRequireFullCoverage != 0;
  return needsAll ? failed == 0 : 2 * failed < serving;
}

Route Cluster::route(const Node& viewer, Argv words, Flag flags, const Client& client) const {
  using enum Route::Kind;
  if (words.empty()) return {};
  SlotCheck slots;
  slots.add(words);
  if (slots.isCrossed()) return {CrossSlot};
  const int slot = slotOf(words[0]);
  const Server& server = viewer.server();
  const bool isChannel = hasAny(flags, Flag::RoutedByChannel);
  const bool writes = hasAny(flags, Flag::Write);
  if (!isChannel && !isUp(viewer)) {
    if (server.context().settings.clusterAllowReadsWhenDown == 0) return {Down};
    if (writes) return {DownForWrites};
  }

  const bool isOwner = ownerOf(slot) == viewer.shard();
  const Route moved{Moved, slot, &primaryOf(ownerOf(slot), viewer)};
  if (viewer.role() == Node::Role::Replica)
    return isOwner && !writes && (client.readsReplicas || isChannel) ? Route() : moved;

  const Moves& moves = movesOf(viewer.shard());
  const bool isMoving = (isOwner ? moves.migrating : moves.importing).contains(slot);
  if (!isMoving) return isOwner ? Route() : moved;
  if (hasAny(flags, Flag::MovesKeys)) return {};
  const auto missing = static_cast<size_t>(std::ranges::count_if(words, [&](Bytes key) {
    const KeyEntry* entry = server.keyspace()[0].peek(key);
    return !isChannel && (!entry || entry->value.isExpired(server.now()));
  }));
  if (isOwner) {
    if (missing == words.size()) return {Ask, slot, &primaryOf(moves.migrating.at(slot), viewer)};
    return {missing > 0 ? TryAgain : Here};
  }
  if (client.askingFor == 0 && !hasAny(flags, Flag::Asking)) return moved;
  const bool areSeveral = std::ranges::any_of(words, [&](Bytes key) { return key != words[0]; });
  return {areSeveral && missing > 0 ? TryAgain : Here};
}

Bytes Cluster::hostFor(const Client& client) {
  const Bytes host = Bytes(client.localAddress).substr(0, client.localAddress.rfind(':'));
  return host.starts_with('[') ? host.substr(1, host.size() - 2) : host;
}

std::string Cluster::errorOf(const Route& route, const Client& client) {
  switch (route.kind) {
    case Route::Kind::CrossSlot:
      return "CROSSSLOT Keys in request don't hash to the same slot";
    case Route::Kind::TryAgain:
      return "TRYAGAIN Multiple keys request during rehashing of slot";
    case Route::Kind::Down:
      return "CLUSTERDOWN The cluster is down";
    case Route::Kind::DownForWrites:
      return "CLUSTERDOWN The cluster is down and only accepts read commands";
    default:
      return fmt::format("{} {} {}:{}", route.kind == Route::Kind::Ask ? "ASK" : "MOVED", route.slot,
                         hostFor(client), route.target->port());
  }
}

void Cluster::divide() {
  shards_.assign(topology_.shardCount(), {});
  for (const auto& [first, last, shard] : equalRanges(shards_.size())) {
    std::fill(owners_.begin() + first, owners_.begin() + last + 1, static_cast<uint8_t>(shard));
    shards_[shard].slots = last - first + 1;
    if (shards_.size() > 1) raiseEpoch(shard);
  }
}

void Cluster::spreadKeys() {
  if (shards_.size() == 1) return;
  bool hadSnapshot = false;
  for (size_t shard = 0; shard < shards_.size(); ++shard) {
    Node& node = *topology_.shard(shard).primary;
    hadSnapshot |= !node.disk().snapshot().bytes().empty();
    std::vector<std::string> leaving;
    for (const KeyEntry& entry : node.server().database(0).keys()) {
      if (ownerOf(slotOf(entry.key())) != shard) leaving.emplace_back(entry.key());
    }
    for (const std::string& key : leaving)
      moveKey(key, node.server(), topology_.shard(ownerOf(slotOf(key))).primary->server());
  }
  Server& first = topology_.shard(0).primary->server();
  for (size_t shard = 0; shard < shards_.size(); ++shard) {
    Node& node = *topology_.shard(shard).primary;
    if (shard > 0 && (first.scriptHost() || node.server().scriptHost()))
      node.server().runUnchecked(
          std::array<Bytes, 4>{"FUNCTION", "RESTORE", rdb::dumpLibraries(first), "FLUSH"});
    if (hadSnapshot) node.disk().writeSnapshot();
    node.dataReplaced();
  }
  for (Node* node : topology_.nodes()) redirectClientsOf(*node);
}

void Cluster::assign(int slot, size_t shard) {
  const size_t former = ownerOf(slot);
  if (former == shard) return;
  owners_[slot] = static_cast<uint8_t>(shard);
  --shards_[former].slots;
  ++shards_[shard].slots;
  raiseEpoch(shard);
  Node& node = *topology_.shard(former).primary;
  for (const std::string& key : node.keysInSlot(slot))
    node.server().runUnchecked(std::array<Bytes, 2>{"DEL", key});
  redirectClientsOf(node);
  if (node.link()) redirectClientsOf(node.link()->replica());
}

void Cluster::redirectClientsOf(Node& node) const {
  Server& server = node.server();
  for (Client* client : server.openClients()) {
    const auto channels = client->subscriptions[static_cast<size_t>(ChannelKind::Shard)];
    for (const std::string& channel : channels) {
      if (ownerOf(slotOf(channel)) != node.shard()) server.pubSub().expel(*client, channel);
    }
    if (!client->wait || client->wait->keys.empty()) continue;
    const int slot = slotOf(client->wait->keys[0]);
    const bool readsHere = client->readsReplicas && !client->wait->command->spec->has(Flag::Write);
    if (!isUp(node)) {
      server.unblock(*client, errorOf({Route::Kind::Down}, *client));
    } else if (!mayHold(node.shard(), slot) || (node.role() == Node::Role::Replica && !readsHere)) {
      server.unblock(*client, errorOf({Route::Kind::Moved, slot, &primaryOf(ownerOf(slot), node)}, *client));
    }
  }
  topology_.noteWokenClients();
}

}  // namespace kvlab
