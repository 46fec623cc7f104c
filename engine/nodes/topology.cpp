// The nodes of a lab, and their data.
#include "nodes/topology.hpp"

namespace kvlab {

Topology::Topology(const CommandTable& commands, uint64_t seed, Millis now, const Ports* ports)
    : commands_(commands), ports_(ports), now_(now) {
  shards_.push_back({&addNode(0, seed)});
  nameNodes();
}

Node& Topology::addNode(size_t shard, uint64_t seed) {
  Node& node = *owned_.emplace_back(
      std::make_unique<Node>(*this, shard, std::make_unique<Server>(commands_, seed, now_)));
  places_.push_back(&node);
  node.server().context().process = first().server().context().process;
  node.beginService(now_);
  return node;
}

void Topology::nameNodes() {
  for (Node* node : places_) {
    node->name_ = fmt::format("n{}", node->shard() + 1);
    if (node->role() == Node::Role::Former) node->name_ += "-old";
    if (node->role() == Node::Role::Replica)
      node->name_ = shards_.size() == 1 ? "replica" : node->name_ + "-replica";
  }
}

std::vector<Node*> Topology::listedNodes() const {
  std::vector<Node*> listed = places_;
  std::erase_if(listed, [&](const Node* node) {
    return node->role() == Node::Role::Former && node->isStopped() && !isSharded();
  });
  return listed;
}

size_t Topology::placeOf(const Node& node) const {
  return static_cast<size_t>(std::ranges::find(places_, &node) - places_.begin());
}

uint16_t Topology::portOf(const Node& node) const {
  constexpr size_t kUsualPort = 6379;
  const size_t place = placeOf(node);
  if (!ports_ || ports_->empty()) return static_cast<uint16_t>(kUsualPort + place);
  // A made-up port could lead a real client to some other server on this machine.
  return place < ports_->size() ? (*ports_)[place] : 0;
}

Node* Topology::find(Bytes name, const Node& current) const {
  const auto found = std::ranges::find_if(places_, [&](const Node* node) {
    const bool isOwnReplica = node->role() == Node::Role::Replica && node->shard() == current.shard();
    return equalsIgnoreCase(name, node->name()) ||
           (isOwnReplica && (equalsIgnoreCase(name, "replica") ||
                             equalsIgnoreCase(name, fmt::format("n{}-replica", node->shard() + 1))));
  });
  return found == places_.end() ? nullptr : *found;
}

void Topology::attach(Process& process) const {
  for (const Node* node : places_) {
    Context& context = node->server().context();
    context.process = &process;
    if (process.hasDumpFile())
      context.settings.savePoints.assign(std::begin(kDefaultSavePoints), std::end(kDefaultSavePoints));
  }
}

void Topology::changeProfile(FunctionRef<void()> change) {
  std::vector<std::string> files;
  files.reserve(places_.size());
  for (const Node* node : places_) files.push_back(rdb::save(node->server()));
  change();
  for (size_t place = 0; place < places_.size(); ++place) {
    Node& node = *places_[place];
    node.server().followProfile();
    rdb::loadCopy(node.server(), files[place], {.keepExpired = true});
    // The new server might not read the former snapshot.
    node.disk().replaceSnapshot(std::move(files[place]));
  }
  for (Node* node : places_) node->dataReplaced();
}

rdb::LoadReport Topology::load(const Node& node, std::string file) {
  const rdb::LoadReport report = shards_[cluster_ ? 0 : node.shard()].primary->load(std::move(file));
  if (cluster_) {
    for (const Shard& shard : std::span(shards_).subspan(1)) {
      shard.primary->server().database(0).clear(Freeing::Now);
      shard.primary->server().keyspace().stats.touched = false;
    }
    cluster_->spreadKeys();
  }
  noteWokenClients();
  return report;
}

std::string Topology::exportFile(const Node& node, std::optional<Millis> realTime,
                                 const Profile* format) const {
  if (!isSharded()) return shards_[node.shard()].primary->disk().exportFile(realTime, format);
  const Node& model = *shards_[0].primary;
  const auto whole = std::make_unique<Server>(commands_, model.server().context().hashSeed, now_);
  whole->copyConfigurationOf(model.server());
  for (const Shard& shard : shards_) {
    rdb::loadCopy(*whole, rdb::save(shard.primary->server()),
                  {.keepExpired = true, .present = rdb::LoadOptions::Present::Overwritten});
  }
  Disk disk(*whole);
  disk.copyTimingOf(model.disk());
  return disk.exportFile(realTime, format);
}

void Topology::addShards(size_t count) {
  const Server& model = shards_[0].primary->server();
  while (shards_.size() < count) {
    Node& node = addNode(shards_.size(), model.context().hashSeed + shards_.size());
    shards_.push_back({&node});
    node.server().copyConfigurationOf(model);
    node.settle();
  }
  nameNodes();
}

void Topology::formCluster() {
  if (!cluster_) cluster_ = std::make_unique<Cluster>(*this);
  for (const Node* node : places_) node->server().context().settings.cluster = true;
  cluster_->divide();
  cluster_->spreadKeys();
}

void Topology::replicate(size_t index, Millis lag) {
  Shard& shard = shards_[index];
  if (!shard.link) {
    if (!shard.second) shard.second = &addNode(index, shard.primary->server().context().hashSeed);
    Node& replica = *shard.second;
    if (replica.isStopped()) replica.server().resume();
    replica.setRole(Node::Role::Replica);
    nameNodes();
    try {
      shard.link = std::make_unique<ReplicationLink>(*shard.primary, replica);
    } catch (const std::bad_alloc&) {
      abandon(replica);
      throw;
    }
    replica.settle();
  }
  shard.link->setLag(shard.lag = lag);
  shard.primary->linkChanged();
}

void Topology::dropReplicaOf(const Node& node) {
  if (!node.link()) return;
  Shard& shard = shards_[node.shard()];
  shard.link.reset();
  abandon(*shard.second);
}

void Topology::abandon(Node& replica) {
  replica.setRole(Node::Role::Former);
  Server& server = replica.server();
  server.stop();
  for (int index = 0; index < server.keyspace().count(); ++index) server.database(index).clear(Freeing::Now);
  replica.disk() = Disk(server);
  nameNodes();
}

}  // namespace kvlab
