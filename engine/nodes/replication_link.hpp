#pragma once

#include "nodes/node.hpp"
#include "persistence/effect_log.hpp"

namespace kvlab {

// Gives a replica each of its primary's effects `lag` after it happened. Acknowledgements take no time. While
// either node is cut off the effects wait, and they set out again when it is healed. Times are the lab's.
class ReplicationLink {
 public:
  // The replica starts as a copy, with no delay.
  ReplicationLink(Node& primary, Node& replica);

  Node& primary() const { return primary_; }
  Node& replica() const { return replica_; }
  Millis lag() const { return lag_; }
  // Holds for what is already on its way, too.
  void setLag(Millis lag) { lag_ = lag; }
  // How far the replica has got.
  uint64_t offset() const { return offset_; }
  // Of its latest copy of the whole data.
  uint64_t copiedOffset() const { return copiedOffset_; }
  uint64_t pendingWrites() const { return missed_.count() + writesUnderWay_; }

  // As the replica sees it: the link is up, and no copy of the data is awaited.
  bool isInSync() const { return isUp() && !primary_.isStopped() && !copy_; }
  // When it last went up or down.
  Millis changedAt() const { return changedAt_; }
  // For how long the primary has not heard from the replica.
  Millis silence() const;
  // Whether the primary still lists the replica, and whether min-replicas-to-write counts it.
  bool isListed() const;
  bool isGood() const;

  void send(const Effect& effect);
  // Drops what is on its way. A copy of the primary's data arrives in its place, one lag from now.
  void resynchronise();
  // The replica has restarted, without these writes.
  void replicaRestarted(WriteList lost);
  // One of the two has been stopped, started, cut off or healed.
  void nodeChanged();

  std::optional<Millis> nextArrival() const;
  // When the replica will have got that far, on the primary's clock. Empty while the link is down.
  std::optional<Millis> arrivalOf(const EffectMark& mark) const;
  // Hands over what is due by then; or all, with no more delay.
  void deliver(Millis moment);
  void deliverAll() { deliverUpTo(kEndOfTime); }

  // The writes that the replica has not got.
  WriteList missing() const;

 private:
  struct Copy {
    std::string file;
    EffectMark mark;
    Millis sentAt;
  };

  bool isUp() const { return !primary_.isCutOff() && !replica_.isCutOff() && !replica_.isStopped(); }
  Millis now() const { return primary_.server().labTime(); }
  // As if both read one redis.conf, until the replica is configured by itself.
  void shareConfiguration();
  void deliverUpTo(Millis sentAt);
  Copy copyOfPrimary() const;
  void load(const Copy& copy);

  Node& primary_;
  Node& replica_;
  Millis lag_ = 0;
  uint64_t offset_ = 0;
  uint64_t copiedOffset_ = 0;
  std::optional<Copy> copy_;
  // Dropped on the way; `copy_` makes up for those that the primary still has.
  WriteList missed_;
  EffectLog underWay_;
  uint64_t writesUnderWay_ = 0;
  bool wasUp_ = true;
  Millis changedAt_;
  // Nothing sets out before this.
  Millis resumedAt_ = 0;
  // The counts of both servers' configurations when they were last alike. Empty once they have parted.
  std::optional<std::pair<uint32_t, uint32_t>> shared_;
};

}  // namespace kvlab
