#pragma once

#include "nodes/cluster.hpp"
#include "nodes/replication_link.hpp"

namespace kvlab {

// The ports that a host has opened, by the nodes' places. While there are none, they count up from 6379.
using Ports = std::vector<uint16_t>;

// A lab's clock, its nodes, the links between them, and its faults.
//
// A shard is a primary with at most one more node beside it. Its name, such as n2, belongs to whichever node
// is the primary. A node's place gives its port. A promoted replica takes its primary's
// place, as behind a managed host's endpoint, but in a sharded cluster clients must find it. No node is ever
// destroyed, so a pointer to one stays valid.
class Topology {
 public:
  struct Shard {
    Node* primary;
    // A replica, a former primary, or null.
    Node* second = nullptr;
    std::unique_ptr<ReplicationLink> link;
    // Of its last link.
    Millis lag = 0;
  };

  Topology(const CommandTable& commands, uint64_t seed, Millis now, const Ports* ports = nullptr);
  Topology(const Topology&) = delete;
  Topology& operator=(const Topology&) = delete;
  ~Topology() = default;

  // By their places.
  const std::vector<Node*>& nodes() const { return places_; }
  Node& first() const { return *places_[0]; }
  size_t placeOf(const Node& node) const;
  uint16_t portOf(const Node& node) const;
  // Null if there is none. "replica" is that of `current`'s shard.
  Node* find(Bytes name, const Node& current) const;
  size_t shardCount() const { return shards_.size(); }
  const Shard& shard(size_t index) const { return shards_[index]; }
  // Null unless the nodes form one.
  Cluster* cluster() const { return cluster_.get(); }
  // A cluster of more than one shard.
  bool isSharded() const { return cluster_ && shards_.size() > 1; }
  // Without those that a failover has done away with. A sharded cluster goes on listing them, as failed.
  std::vector<Node*> listedNodes() const;
  Faults& faults() { return faults_; }
  const Faults& faults() const { return faults_; }
  // How many servers have been replaced.
  uint32_t restarts() const { return restarts_; }

  Millis now() const { return now_; }
  // False, with nothing done, if that would leave the clock's range.
  bool advance(Millis duration, ShouldPause shouldPause = {});
  // When a node or a link next has something to do that a client could notice.
  std::optional<Millis> nextEvent() const;
  // Does what a command has left to be done between commands. Above all, it takes the clock to the time of a
  // server that the command has held up, as DEBUG SLEEP does.
  void settle() {
    if (isUnsettled_) catchUp();
  }
  // With this the clock does not jump for a server that is held up: the server is ahead until the clock
  // comes.
  void letStallsTakeRealTime(bool wanted) { stallsTakeRealTime_ = wanted; }
  bool isAhead(const Node& node) const { return node.server().labTime() > now_; }
  void noteTimeOf(const Server& server) { isUnsettled_ |= server.labTime() > now_; }
  // Some server has ended waits outside its own turn.
  void noteWokenClients() { isUnsettled_ = true; }

  // Gives nodes that have done nothing yet to a process.
  void attach(Process& process) const;
  // Moves the data to another server's encodings, as a dump and a load would. `change` gives the table of
  // commands its new profile. No key may be beyond that.
  void changeProfile(FunctionRef<void()> change);
  // As Node::load, and a cluster spreads the keys. As Disk::exportFile, with all of a cluster's keys.
  rdb::LoadReport load(const Node& node, std::string file);
  std::string exportFile(const Node& node, std::optional<Millis> realTime, const Profile* format) const;

  // Adds empty primaries, configured as the first, until there are so many.
  void addShards(size_t count);
  // Divides the slots equally among the primaries, and moves the keys accordingly.
  void formCluster();
  // Gives the shard a replica, or changes its lag. It may have no former primary that still runs.
  void replicate(size_t shard, Millis lag);
  // For want of memory.
  void dropReplicaOf(const Node& node);

  // Cuts the power if the node runs, and starts it from its disk.
  Restart restart(Node& node);
  void stop(Node& node);
  void cutOff(Node& node);
  // A former primary becomes a replica. Returns the writes that all such lose.
  WriteList heal();
  void skew(Node& node, Millis jump);
  // The shard must have a replica that runs. A primary that is cut off goes on; any other is retired.
  Restart failOver(size_t shard);
  // CLUSTER FAILOVER: once the command is over, the replica catches up and the two swap roles.
  void handOverSoon(size_t shard);

  // One that takes a server down ends its connections at once.
  void addFault(Fault fault);
  void removeFaults(Bytes name);

 private:
  Node& addNode(size_t shard, uint64_t seed);
  void nameNodes();
  // Stops a replica and frees its data, with no new server made for it.
  void abandon(Node& replica);
  void advanceNodesTo(Millis moment);
  void catchUp();
  void handOver(size_t index);
  void promote(Shard& shard, const WriteList& lost);
  void reachChanged(const Node& node);

  const CommandTable& commands_;
  const Ports* ports_;
  Millis now_;
  Faults faults_;
  std::vector<std::unique_ptr<Node>> owned_;
  std::vector<Node*> places_;
  std::vector<Shard> shards_;
  std::unique_ptr<Cluster> cluster_;
  std::vector<size_t> handovers_;
  uint32_t restarts_ = 0;
  bool isUnsettled_ = false;
  bool stallsTakeRealTime_ = false;
};

}  // namespace kvlab
