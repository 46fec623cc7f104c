#pragma once

#include <map>

#include "persistence/disk.hpp"

namespace kvlab {

class ReplicationLink;
class Topology;

// What came of a crash, a start or a failover.
struct Restart {
  enum class Source { Nothing, Snapshot, Log, Replica };

  Source source;
  WriteList lost;
  // It is out of service, and still has its clients. Null if it goes on, cut off from the others.
  std::unique_ptr<Server> former;
};

// One machine: a server, and the disk that outlives it. It passes the server's effects to the disk and along
// its link to a replica.
class Node final : public EffectSink, public Peers {
 public:
  // `Former` is a primary that a failover has replaced: stopped, or cut off and unaware.
  enum class Role { Primary, Replica, Former };

  Node(Topology& topology, size_t shard, std::unique_ptr<Server> server);
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node() override = default;

  Topology& topology() const { return topology_; }
  // A crash replaces it.
  Server& server() const { return *server_; }
  Disk& disk() { return disk_; }
  const Disk& disk() const { return disk_; }

  // Which of the lab's primaries it is, or stands beside.
  size_t shard() const { return shard_; }
  Role role() const { return role_; }
  bool isStopped() const { return server_->isStopped(); }
  bool isCutOff() const { return cutOffAt_.has_value(); }
  // On the lab's clock.
  std::optional<Millis> cutOffAt() const { return cutOffAt_; }
  // To its replica, and from its primary; null if it has none.
  ReplicationLink* link() const;
  ReplicationLink* upstream() const;

  // How many bytes of effects there have been.
  uint64_t offset() const { return offset_; }
  // What INFO shows of an offset: Redis counts none before it has had a replica.
  uint64_t shownOffset(uint64_t offset) const { return firstOffset_ ? offset - *firstOffset_ : 0; }

  // Of database 0, expired ones included. A real cluster node has a table for each slot, so this counts no
  // work.
  std::vector<std::string> keysInSlot(int slot);

  // From here on its server takes commands.
  void beginService(Millis now);
  // Its link has been made or changed.
  void linkChanged();
  // Passes a PUBLISH or SPUBLISH on to the nodes whose subscribers must hear it too.
  void forwardMessage(Argv argv, ChannelKind kind);

  // As the disk's, and the log and the replica then start again from the new data.
  rdb::LoadReport load(std::string file);
  void reload(rdb::LoadOptions::Present present);
  // The data has been replaced by something other than effects.
  void dataReplaced();

  uint64_t record(const Effect& effect) override;
  void settle() override;
  std::optional<Millis> nextAlarm() const override { return disk_.nextAlarm(); }
  void ring(Millis unseenUntil) override;
  void missedTick() override { disk_.saveSoonIfDue(); }
  bool hasSaveFailed() const override { return disk_.snapshot().hasFailed(); }

  Bytes name() const override { return name_; }
  uint16_t port() const override;
  int goodReplicas() const override;
  bool isStale() const override;
  Route route(Argv words, Flag flags, const Client& client) const override;
  std::string errorOf(const Route& route, const Client& client) const override;

  // When the module's memory is full, the data matters more than the models of the disk and the replica.
  // This drops them, and returns false, if there is no memory for the update.
  bool updateCopies(FunctionRef<void()> update);

 private:
  friend class Topology;

  void setRole(Role role);
  std::unique_ptr<Server> emptyServer() const;
  // Puts a server in the place of the present one, which it returns.
  std::unique_ptr<Server> replaceServer(std::unique_ptr<Server> next);
  Restart restart();
  // Makes this replica the primary. `lost` are the writes that had not reached it.
  void takeOverFrom(const Node& primary, const WriteList& lost);
  // Leaves it stopped, with no data and an empty disk. Returns the server that it had.
  std::unique_ptr<Server> retire();
  // The disk or the replica may be older than the cluster's rules or its division of slots.
  void dropUnreachableKeys();
  void dropCopies();

  struct SlotIndex {
    uint64_t keysAdded;
    std::map<int, std::vector<std::string>> keys;
  };

  Topology& topology_;
  size_t shard_;
  Role role_ = Role::Primary;
  std::string name_;
  std::optional<Millis> cutOffAt_;
  std::unique_ptr<Server> server_;
  Disk disk_;
  // All that have not been lost: a promoted replica's empty disk has none of them. For a former primary,
  // those that its successor lacks.
  WriteList writes_;
  uint64_t offset_ = 0;
  std::optional<uint64_t> firstOffset_;
  // Made when it is first needed. Keys that have gone since do not spoil it.
  std::optional<SlotIndex> slotIndex_;
};

}  // namespace kvlab
