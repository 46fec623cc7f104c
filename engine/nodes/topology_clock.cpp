// One clock for all nodes. It stops at every event that one node could show to another, or to a client.
#include <utility>

#include "nodes/topology.hpp"

namespace kvlab {

std::optional<Millis> Topology::nextEvent() const {
  std::optional<Millis> next;
  for (const Node* node : places_) {
    const Server& server = node->server();
    if (const auto due = node->isStopped() ? std::nullopt : server.nextEvent())
      next = earlier(next, std::max(*due, server.now()) - server.context().skew);
    if (node->link()) next = earlier(next, node->link()->nextArrival());
  }
  return next;
}

bool Topology::advance(Millis duration, ShouldPause shouldPause) {
  if (duration < 0 || duration > kEndOfTime - now_) return false;
  const Millis target = now_ + duration;
  do {
    const Millis moment = std::clamp(nextEvent().value_or(target), now_, target);
    if (shouldPause && moment > now_ && (*shouldPause)()) break;
    advanceNodesTo(moment);
  } while (now_ < target);
  settle();
  return true;
}

// Writes reach the replicas first, so that a WAIT that ends at this moment finds them there.
void Topology::advanceNodesTo(Millis moment) {
  now_ = moment;
  const auto advanceNode = [&](const Node* node) {
    if (node) node->server().advanceTo(moment + node->server().context().skew);
  };
  for (const Shard& shard : shards_) {
    advanceNode(shard.second);
    const auto deliver = [&] { shard.primary->updateCopies([&] { shard.link->deliver(moment); }); };
    if (shard.link) deliver();
    advanceNode(shard.primary);
    if (shard.link) deliver();
  }
}

void Topology::catchUp() {
  isUnsettled_ = false;
  for (const size_t index : std::exchange(handovers_, {})) handOver(index);
  Millis latest = now_;
  for (const Node* node : places_) {
    node->server().serveWokenClients();
    latest = std::max(latest, node->server().labTime());
  }
  if (latest > now_ && !stallsTakeRealTime_) advance(std::min(latest, kEndOfTime) - now_);
  if (isUnsettled_ && !handovers_.empty()) catchUp();
}

void Topology::skew(Node& node, Millis jump) {
  Context& context = node.server().context();
  const Millis moment = context.now + jump;
  // What falls due in a jump forward happens at one moment of the lab.
  context.skew += jump;
  context.now = moment;
  node.server().advanceTo(moment);
  node.server().retryKeylessWaits();
  noteWokenClients();
}

}  // namespace kvlab
