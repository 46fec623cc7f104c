#include "nodes/node.hpp"

#include <new>
#include <utility>

#include "nodes/topology.hpp"

namespace kvlab {

Node::Node(Topology& topology, size_t shard, std::unique_ptr<Server> server)
    : topology_(topology), shard_(shard), server_(std::move(server)), disk_(*server_) {}

ReplicationLink* Node::link() const {
  return role_ == Role::Primary ? topology_.shard(shard_).link.get() : nullptr;
}

ReplicationLink* Node::upstream() const {
  return role_ == Role::Replica ? topology_.shard(shard_).link.get() : nullptr;
}

uint16_t Node::port() const { return topology_.portOf(*this); }

int Node::goodReplicas() const { return link() && link()->isGood() ? 1 : 0; }

bool Node::isStale() const { return upstream() && !upstream()->isInSync(); }

Route Node::route(Argv words, Flag flags, const Client& client) const {
  return topology_.cluster()->route(*this, words, flags, client);
}

std::string Node::errorOf(const Route& route, const Client& client) const {
  return Cluster::errorOf(route, client);
}

std::vector<std::string> Node::keysInSlot(int slot) {
  const Database& db = server_->database(0);
  const WorkMeter before = server_->context().work;
  if (!slotIndex_ || slotIndex_->keysAdded != db.keysAdded()) {
    slotIndex_ = {.keysAdded = db.keysAdded()};
    for (const KeyEntry& entry : db.keys()) slotIndex_->keys[slotOf(entry.key())].emplace_back(entry.key());
  }
  std::vector<std::string>& keys = slotIndex_->keys[slot];
  std::erase_if(keys, [&](const std::string& key) { return !db.peek(key); });
  server_->context().work = before;
  return keys;
}

void Node::beginService(Millis now) {
  server_->beginService({.node = this, .sink = this, .peers = this, .faults = &topology_.faults()}, now);
}

void Node::linkChanged() {
  if (!firstOffset_) firstOffset_ = offset_;
  settle();
  server_->retryKeylessWaits();
}

void Node::forwardMessage(Argv argv, ChannelKind kind) {
  if (server_->context().isReplaying) return;
  if (!server_->context().settings.cluster) {
    if (link()) record({Effect::Kind::Upkeep, server_->now(), 0, argv, Effect::kToReplica});
    return;
  }
  for (Node* other : topology_.nodes()) {
    if (other == this || isCutOff() || other->isCutOff() || other->isStopped()) continue;
    PubSub& pubSub = other->server().pubSub();
    if (kind != ChannelKind::Shard) pubSub.publish(argv[1], argv[2]);
    if (kind == ChannelKind::Shard && other->shard_ == shard_) pubSub.publishToShard(argv[1], argv[2]);
  }
}

uint64_t Node::record(const Effect& effect) {
  offset_ += respBytes(effect.argv);
  writes_.add(effect);
  updateCopies([&] {
    disk_.record(effect, offset_);
    if (ReplicationLink* outgoing = link()) outgoing->send(effect);
  });
  return offset_;
}

void Node::settle() {
  topology_.noteTimeOf(*server_);
  updateCopies([&] {
    const bool waitsMayEnd = disk_.settle(offset_);
    if (ReplicationLink* outgoing = link()) outgoing->deliver(server_->labTime());
    if (waitsMayEnd) server_->retryKeylessWaits();
  });
}

// Flushes are left to `settle`, which follows.
void Node::ring(Millis unseenUntil) {
  if (server_->now() % kTick == 0) updateCopies([&] { disk_.tick(offset_, unseenUntil); });
}

rdb::LoadReport Node::load(std::string file) {
  rdb::LoadReport report = disk_.load(std::move(file));
  dataReplaced();
  return report;
}

void Node::reload(rdb::LoadOptions::Present present) {
  disk_.reload(present);
  dropUnreachableKeys();
  dataReplaced();
}

void Node::dataReplaced() {
  slotIndex_.reset();
  updateCopies([&] {
    disk_.restartLog(offset_);
    if (ReplicationLink* outgoing = link()) outgoing->resynchronise();
  });
}

void Node::setRole(Role role) {
  role_ = role;
  server_->context().isPrimary = role == Role::Primary;
  server_->context().isReplica = role == Role::Replica;
}

std::unique_ptr<Server> Node::emptyServer() const {
  Context& context = server_->context();
  auto next = std::make_unique<Server>(server_->commands(), context.random.next(), context.now);
  next->succeed(*server_);
  return next;
}

std::unique_ptr<Server> Node::replaceServer(std::unique_ptr<Server> next) {
  std::unique_ptr<Server> former = std::exchange(server_, std::move(next));
  former->endService();
  slotIndex_.reset();
  setRole(role_);
  dropUnreachableKeys();
  beginService(former->now());
  disk_.noteRestart(*server_);
  return former;
}

Restart Node::restart() {
  using Source = Restart::Source;
  std::unique_ptr<Server> next = emptyServer();
  Restart restart{.source = disk_.snapshot().bytes().empty() ? Source::Nothing : Source::Snapshot};
  if (disk_.log()) restart.source = Source::Log;
  try {
    restart.lost = disk_.recover(*next);
  } catch (const std::bad_alloc&) {
    // A log that has been cut for a restart is of no use to a server that goes on.
    if (disk_.log()) dropCopies();
    throw;
  }
  writes_.dropLast(restart.lost.count());
  restart.former = replaceServer(std::move(next));
  return restart;
}

void Node::takeOverFrom(const Node& primary, const WriteList& lost) {
  setRole(Role::Primary);
  dropUnreachableKeys();
  beginService(server_->now());
  disk_.noteRestart(*server_);
  offset_ = primary.offset_;
  firstOffset_ = primary.firstOffset_;
  writes_ = primary.writes_;
  writes_.dropLast(lost.count());
  updateCopies([&] { disk_.takeOverFrom(primary.disk_, writes_, offset_); });
}

std::unique_ptr<Server> Node::retire() {
  setRole(Role::Former);
  std::unique_ptr<Server> former = replaceServer(emptyServer());
  disk_ = Disk(*server_);
  writes_ = {};
  server_->stop();
  return former;
}

void Node::dropUnreachableKeys() {
  if (!server_->context().settings.cluster) return;
  for (int index = 1; index < server_->keyspace().count(); ++index) {
    if (server_->database(index).size() > 0) server_->database(index).clear(Freeing::Now);
  }
  Database& db = server_->database(0);
  std::vector<std::string> foreign;
  for (const KeyEntry& entry : db.keys()) {
    if (!topology_.cluster()->mayHold(shard_, slotOf(entry.key()))) foreign.emplace_back(entry.key());
  }
  for (const std::string& key : foreign) db.discard(key);
  server_->keyspace().stats.touched = false;
}

bool Node::updateCopies(FunctionRef<void()> update) {
  try {
    update();
    return true;
  } catch (const std::bad_alloc&) {
    dropCopies();
    return false;
  }
}

void Node::dropCopies() {
  disk_.dropLog();
  topology_.dropReplicaOf(*this);
  server_->context().settings.appendOnly = 0;
  server_->context().settings.savePoints.clear();
  server_->refuseNextWrite(
      "OOM kvlab had no memory for more copies of the data: appendonly, save and the replica are now off");
}

}  // namespace kvlab
