#pragma once

#include <string>

#include "runtime/client.hpp"

namespace kvlab {

class Node;

// Where a cluster says that a command belongs.
struct Route {
  enum class Kind { Here, Moved, Ask, TryAgain, CrossSlot, Down, DownForWrites };

  Kind kind = Kind::Here;
  int slot = 0;
  // For Moved and Ask.
  Node* target = nullptr;
};

// What a server knows of its place among the lab's nodes.
class Peers {
 public:
  virtual ~Peers() = default;

  virtual Bytes name() const = 0;
  virtual uint16_t port() const = 0;
  // Those that min-replicas-to-write counts.
  virtual int goodReplicas() const = 0;
  // It is a replica that has lost its primary.
  virtual bool isStale() const = 0;

  // Both are for a cluster. `words` are the keys or shard channels, and `flags` those of all the commands.
  virtual Route route(Argv words, Flag flags, const Client& client) const = 0;
  // The reply for a route that does not end here.
  virtual std::string errorOf(const Route& route, const Client& client) const = 0;
};

}  // namespace kvlab
