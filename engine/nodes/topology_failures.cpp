// What can be made to go wrong with nodes.
#include <utility>

#include "nodes/topology.hpp"

namespace kvlab {

void Topology::reachChanged(const Node& node) {
  const Shard& shard = shards_[node.shard()];
  if (shard.link) {
    shard.link->nodeChanged();
    shard.primary->linkChanged();
  }
  if (cluster_) {
    for (Node* each : places_) cluster_->redirectClientsOf(*each);
  }
  noteWokenClients();
}

Restart Topology::restart(Node& node) {
  Restart restart = node.restart();
  ++restarts_;
  if (ReplicationLink* link = shards_[node.shard()].link.get()) {
    link->primary().updateCopies(
        [&] { node.upstream() ? link->replicaRestarted(restart.lost) : link->resynchronise(); });
  }
  node.settle();
  reachChanged(node);
  return restart;
}

void Topology::stop(Node& node) {
  if (node.isStopped()) return;
  node.updateCopies([&] { node.disk().shutDown(); });
  node.server().stop();
  reachChanged(node);
}

void Topology::cutOff(Node& node) {
  if (!node.isCutOff()) node.cutOffAt_ = now_;
  reachChanged(node);
}

WriteList Topology::heal() {
  WriteList lost;
  for (Node* node : places_) node->cutOffAt_.reset();
  for (Node* node : places_) {
    if (node->role() != Node::Role::Former || node->isStopped()) continue;
    lost.add(std::exchange(node->writes_, {}));
    // As Sentinel does, so that clients look for the primary anew.
    for (Client* client : node->server().openClients()) node->server().disturb(*client, kConnectionDropped);
    replicate(node->shard(), shards_[node->shard()].lag);
  }
  for (const Shard& shard : shards_) reachChanged(*shard.primary);
  return lost;
}

void Topology::promote(Shard& shard, const WriteList& lost) {
  shard.link.reset();
  std::swap(shard.primary, shard.second);
  shard.second->setRole(Node::Role::Former);
  shard.primary->takeOverFrom(*shard.second, lost);
  if (isSharded()) {
    cluster_->raiseEpoch(shard.primary->shard());
  } else {
    std::swap(places_[placeOf(*shard.primary)], places_[placeOf(*shard.second)]);
  }
  nameNodes();
  ++restarts_;
}

Restart Topology::failOver(size_t index) {
  Shard& shard = shards_[index];
  Restart restart{.source = Restart::Source::Replica, .lost = shard.link->missing()};
  promote(shard, restart.lost);
  Node& former = *shard.second;
  if (former.isCutOff() && !former.isStopped()) {
    former.writes_ = restart.lost;
  } else {
    former.cutOffAt_.reset();
    restart.former = former.retire();
  }
  noteWokenClients();
  return restart;
}

void Topology::handOverSoon(size_t shard) {
  handovers_.push_back(shard);
  isUnsettled_ = true;
}

void Topology::handOver(size_t index) {
  Shard& shard = shards_[index];
  if (!shard.link) return;
  const bool isReachable =
      !shard.primary->isStopped() && !shard.primary->isCutOff() && !shard.second->isCutOff();
  if (isReachable) shard.link->deliverAll();
  const WriteList lost = shard.link->missing();
  promote(shard, lost);
  shard.second->writes_ = lost;
  if (isReachable) {
    for (Client* client : shard.second->server().openClients()) {
      if (client->wait && client->wait->isForAcknowledgement()) shard.second->server().unblock(*client);
    }
    replicate(index, shard.lag);
  }
  reachChanged(*shard.primary);
}

void Topology::addFault(Fault fault) {
  const bool takesDown = fault.action == Fault::Action::Down;
  faults_.add(std::move(fault));
  for (const Node* node : places_) {
    if (!takesDown || !faults_.isDown(node->name())) continue;
    for (Client* client : node->server().openClients()) node->server().disturb(*client, kServerWentDown);
    noteWokenClients();
  }
}

void Topology::removeFaults(Bytes name) {
  faults_.remove(name);
  for (const Node* node : places_) node->server().resumeSilenced();
}

}  // namespace kvlab
