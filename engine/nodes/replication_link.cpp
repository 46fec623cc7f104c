#include "nodes/replication_link.hpp"

#include <utility>

#include "base/limits.hpp"

namespace kvlab {

ReplicationLink::ReplicationLink(Node& primary, Node& replica)
    : primary_(primary),
      replica_(replica),
      changedAt_(now()),
      shared_({primary.server().configurations(), replica.server().configurations()}) {
  replica.server().copyConfigurationOf(primary.server());
  load(copyOfPrimary());
  nodeChanged();
}

Millis ReplicationLink::silence() const { return isUp() ? 0 : now() - changedAt_; }

bool ReplicationLink::isListed() const {
  constexpr Millis kReplTimeout = 60'000;
  return !replica_.isStopped() && silence() <= kReplTimeout;
}

bool ReplicationLink::isGood() const {
  return isListed() && silence() / 1000 <= primary_.server().context().settings.minReplicasMaxLag;
}

void ReplicationLink::send(const Effect& effect) {
  const Context& context = primary_.server().context();
  const uint64_t offset = primary_.offset();
  if ((effect.targets & Effect::kToReplica) != 0) {
    underWay_.append(effect, context, offset);
    writesUnderWay_ += effect.kind == Effect::Kind::Write ? 1 : 0;
  } else {
    // Its offset must arrive all the same.
    const Bytes nothing[] = {"PING"};
    underWay_.append({Effect::Kind::Upkeep, effect.at, effect.db, nothing}, context, offset);
  }
}

void ReplicationLink::resynchronise() {
  missed_ = missing();
  underWay_.drop(underWay_.size());
  writesUnderWay_ = 0;
  copy_ = copyOfPrimary();
}

void ReplicationLink::replicaRestarted(WriteList lost) {
  lost.add(missed_);
  missed_ = std::move(lost);
  resynchronise();
}

void ReplicationLink::nodeChanged() {
  if (std::exchange(wasUp_, isUp()) != isUp() || primary_.isStopped()) changedAt_ = now();
  if (!isUp()) resumedAt_ = kEndOfTime;
  if (isUp() && resumedAt_ == kEndOfTime) resumedAt_ = now();
}

std::optional<Millis> ReplicationLink::nextArrival() const {
  if (!isUp() || (!copy_ && underWay_.empty())) return std::nullopt;
  return std::max(copy_ ? copy_->sentAt : underWay_.firstTime(), resumedAt_) + lag_;
}

std::optional<Millis> ReplicationLink::arrivalOf(const EffectMark& mark) const {
  if (!isUp()) return std::nullopt;
  const Millis skew = primary_.server().context().skew;
  const Millis arrival = std::max(mark.at - skew, resumedAt_) + lag_;
  // The next arrival is the later if the clock has jumped since the mark.
  return (mark.offset > offset_ ? std::max(arrival, nextArrival().value_or(0)) : arrival) + skew;
}

void ReplicationLink::deliver(Millis moment) {
  shareConfiguration();
  if (underWay_.size() > limits::kEffectBytes) resynchronise();
  if (nextArrival().value_or(kEndOfTime + 1) <= moment) deliverUpTo(moment - lag_);
}

void ReplicationLink::deliverUpTo(Millis sentAt) {
  Server& server = replica_.server();
  if (copy_) load(*std::exchange(copy_, std::nullopt));
  const EffectLog::Progress done = underWay_.replay(server, sentAt);
  offset_ = std::max(offset_, done.offset);
  writesUnderWay_ -= done.writes;
  underWay_.drop(done.position);
  replica_.settle();
  server.serveWokenClients();
}

void ReplicationLink::shareConfiguration() {
  const std::pair counts(primary_.server().configurations(), replica_.server().configurations());
  if (!shared_ || counts == shared_) return;
  if (counts.second != shared_->second) return shared_.reset();
  shared_ = counts;
  replica_.server().copyConfigurationOf(primary_.server());
  replica_.settle();
}

WriteList ReplicationLink::missing() const {
  WriteList writes = missed_;
  underWay_.forEachFrom(0, [&](const Effect& effect) { writes.add(effect); });
  return writes;
}

ReplicationLink::Copy ReplicationLink::copyOfPrimary() const {
  return {rdb::save(primary_.server()), {primary_.offset(), primary_.server().now()}, now()};
}

void ReplicationLink::load(const Copy& copy) {
  Context& context = replica_.server().context();
  const Millis ownTime = std::exchange(context.now, copy.mark.at);
  rdb::loadCopy(replica_.server(), copy.file, {.keepExpired = true});
  context.now = ownTime;
  replica_.dataReplaced();
  offset_ = copiedOffset_ = copy.mark.offset;
  missed_ = {};
}

}  // namespace kvlab
