#pragma once

#include <array>
#include <map>

#include "nodes/node.hpp"

// A model of a cluster. There is no gossip and no election: all nodes read one table of slots, and a failover
// happens only when it is asked for.
namespace kvlab {

struct SlotRange {
  int first;
  int last;
  size_t shard;
};

class Cluster {
 public:
  // The slots that a shard has been told are on the move, each with the shard at the other end.
  struct Moves {
    std::map<int, size_t> migrating;
    std::map<int, size_t> importing;
  };

  explicit Cluster(Topology& topology) : topology_(topology) {}

  // The equal ranges that `redis-cli --cluster create` gives so many shards.
  static std::vector<SlotRange> equalRanges(size_t shards);

  size_t ownerOf(int slot) const { return owners_[slot]; }
  // In the order of their slots.
  std::vector<SlotRange> ranges() const;
  int slotCount(size_t shard) const { return shards_[shard].slots; }
  Moves& movesOf(size_t shard) { return shards_[shard].moves; }
  const Moves& movesOf(size_t shard) const { return shards_[shard].moves; }
  // Its epoch is raised whenever it gains a slot or a new primary.
  uint64_t epochOf(size_t shard) const { return shards_[shard].epoch; }
  uint64_t currentEpoch() const { return currentEpoch_; }
  bool mayHold(size_t shard, int slot) const;

  // Who `viewer` takes for the shard's primary.
  Node& primaryOf(size_t shard, const Node& viewer) const;
  // A stopped node counts as failed at once, and one across a partition after cluster-node-timeout.
  bool hasFailed(const Node& node, const Node& viewer) const;
  bool isUp(const Node& viewer) const;

  Route route(const Node& viewer, Argv words, Flag flags, const Client& client) const;
  static std::string errorOf(const Route& route, const Client& client);
  // The node's address, on the host by which the client has reached the lab.
  static Bytes hostFor(const Client& client);

  // Gives the topology's shards equal ranges. The keys must then be spread.
  void divide();
  // Moves each key to the primary that owns its slot, as if it had always been there.
  void spreadKeys();
  // The former owner deletes any keys that it has left in the slot, as in Redis.
  void assign(int slot, size_t shard);
  void raiseEpoch(size_t shard) { shards_[shard].epoch = ++currentEpoch_; }
  // Ends the waits and shard subscriptions that no longer belong on the node.
  void redirectClientsOf(Node& node) const;

 private:
  struct Shard {
    int slots = 0;
    uint64_t epoch = 0;
    Moves moves;
  };

  Topology& topology_;
  std::array<uint8_t, kSlots> owners_{};
  std::vector<Shard> shards_;
  uint64_t currentEpoch_ = 0;
};

}  // namespace kvlab
