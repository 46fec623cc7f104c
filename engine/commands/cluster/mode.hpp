#pragma once

#include "nodes/topology.hpp"

namespace kvlab::commands::cluster {

// Tools such as `redis-cli --bigkeys` send cluster commands to any server, and know this refusal by its text.
inline void requireCluster(const Call& call) {
  if (!call.context.settings.cluster) fail("ERR This instance has cluster support disabled");
}

template <void (*Handler)(Call&)>
void inCluster(Call& call) {
  requireCluster(call);
  Handler(call);
}

inline Topology& topologyOf(const Call& call) { return call.server.node().topology(); }
inline Cluster& clusterOf(const Call& call) { return *topologyOf(call).cluster(); }

// Redis's are random. These are short to tell apart, and the same in every run.
inline std::string idOfNumber(size_t number) { return fmt::format("{:040x}", number); }
inline std::string idOf(const Node& node) { return idOfNumber(node.topology().placeOf(node) + 1); }

// Takes an argument that must be a node's id. The error for any other ends with the argument.
inline Node& takeNode(Call& call, Bytes error = "ERR Unknown node") {
  const auto id = call.args.take<Bytes>();
  for (Node* node : topologyOf(call).listedNodes()) {
    if (idOf(*node) == id) return *node;
  }
  fail("{} {}", error, untilNul(id));
}

}  // namespace kvlab::commands::cluster
