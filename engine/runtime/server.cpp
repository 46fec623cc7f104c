#include "runtime/server.hpp"
#include "runtime/event_filter.hpp"

namespace kvlab {
namespace {

// As in Redis, waiters look again when a key comes or goes, and not when it is edited or given a deadline. A
// value that replaces another, as a STORE's does, rouses only those who must learn that the old one is gone.
bool wakesWaiters(const WaitingRoom& room, const DbKey& key, Event event) {
  switch (event.eventClass) {
    case EventClass::NewKey:
    case EventClass::Expired:
    case EventClass::Evicted:
      return true;
    case EventClass::Generic:
      return event.name != "expire" && event.name != "persist";
    case EventClass::Overwritten:
      return room.awaitsDeletion(key);
    default:
      return false;
  }
}

bool isServersOwnDoing(Event event) {
  return event.eventClass == EventClass::Expired || event.eventClass == EventClass::Evicted ||
         event.name == "hexpired";
}

}  // namespace

Server::Server(const CommandTable& commands, uint64_t seed, Millis now)
    : commands_(commands), context_(seed, now), startedAt_(now), keyspace_(context_, *this) {
  followProfile();
}

void Server::followProfile() {
  Settings& settings = context_.settings;
  const Profile& profile = commands_.profile();
  settings.adopt(profile);
  if (profile.absent.parameterChoices.has(evictionPolicy(settings).name))
    settings.maxmemoryPolicy = Settings().maxmemoryPolicy;
  settings.notifyKeyspaceEvents &= ~event_filter::bitsOf(profile.absent.eventLetters);
  // Lua's globals differ.
  scriptHost_.reset();
}

Client& Server::connect(ClientId wantedId) {
  constexpr uint32_t kFirstPort = 50'000;
  constexpr uint32_t kPorts = 15'000;
  const ClientId id = wantedId == 0 || clients_.contains(wantedId) ? lastClientId_ + 1 : wantedId;
  lastClientId_ = std::max(lastClientId_, id);
  auto& client = clients_[id] = std::make_unique<Client>();
  client->id = id;
  client->address = fmt::format("127.0.0.1:{}", kFirstPort + id % kPorts);
  client->localAddress = fmt::format("127.0.0.1:{}", peers().port());
  client->connectedAt = now();
  noteActivity(*client);
  access_.logOut(*client);
  ++statistics_.connections;
  return *client;
}

void Server::disconnect(Client& client) {
  client.observer = nullptr;
  // A slow server has read the command, and runs it although nobody is left to hear the reply.
  if (client.wait && client.faulted && client.faulted->isHeld && client.wait->deadline)
    resumePostponed(client);
  close(client);
  lastFound_ = nullptr;
  clients_.erase(ClientId{client.id});
}

void Server::close(Client& client) {
  abandonWait(client);
  clearModes(client);
  client.closing = true;
  if (client.observer) client.observer->interrupted();
}

void Server::clearModes(Client& client) {
  client.transaction.reset();
  watches_.clear(client);
  pubSub_.unsubscribeFromAll(client);
  monitors_.remove(client);
  tracking_.disable(client);
}

Client* Server::lookUpClient(ClientId id) const {
  const auto found = clients_.find(id);
  return lastFound_ = found == clients_.end() ? nullptr : found->second.get();
}

std::vector<Client*> Server::allClients() const {
  std::vector<Client*> all;
  all.reserve(clients_.size());
  for (const auto& [id, client] : clients_) all.push_back(client.get());
  return all;
}

std::vector<Client*> Server::openClients() const {
  std::vector<Client*> open = allClients();
  std::erase_if(open, [](const Client* client) { return client->closing; });
  return open;
}

void Server::copyConfigurationOf(const Server& other) {
  const bool activeExpiry = context_.settings.activeExpiry;
  context_.settings = other.context_.settings;
  // DEBUG is not CONFIG: it holds for one process.
  context_.settings.activeExpiry = activeExpiry;
  std::vector<std::pair<Client*, std::string>> users;
  for (Client* client : allClients()) users.emplace_back(client, client->user->name());
  access_.copyUsersOf(other.access_);
  for (const auto& [client, name] : users) {
    client->user = access_.find(name);
    if (client->user) continue;
    access_.logOut(*client);
    close(*client);
  }
}

void Server::succeed(const Server& former) {
  copyConfigurationOf(former);
  configurations_ = former.configurations_;
  context_.skew = former.context_.skew;
  context_.process = former.context_.process;
}

std::optional<Millis> Server::nextBusyTick() const {
  const std::optional<Millis> busyTick = keyspace_.nextBusyTick();
  // The background cycle writes too.
  return busyTick && *busyTick <= pause_.end() ? tickAfter(pause_.end()) : busyTick;
}

std::optional<Millis> Server::nextEvent() const {
  const Client* impatient = waitingRoom_.firstToTimeOut();
  return earlier(earlier(nextBusyTick(), nextIdleCheck()),
                 impatient ? impatient->wait->alarm() : std::nullopt);
}

void Server::advanceTo(Millis moment) {
  while (!isStopped_) {
    const std::optional<Millis> busyTick = nextBusyTick();
    const std::optional<Millis> alarm = sink() ? sink()->nextAlarm() : std::nullopt;
    Client* impatient = waitingRoom_.firstToTimeOut();
    const std::optional<Millis> stir = earlier(busyTick, impatient ? impatient->wait->alarm() : std::nullopt);
    const std::optional<Millis> idleCheck = nextIdleCheck();
    const std::optional<Millis> due = earlier(earlier(stir, alarm), idleCheck);
    // A stall may have taken the clock past either.
    if (!due || *due > std::max(moment, now())) break;
    context_.now = std::max(*due, now());
    if (due == idleCheck) closeIdleClients();
    if (due == busyTick) tick();
    // Before `moment`, only a client that is woken can look.
    const bool mayWake = impatient || waitingRoom_.blockedClients() > 0;
    if (due == alarm) sink()->ring(mayWake ? *earlier(stir, moment) : moment);
    if (due != busyTick && due != alarm && due != idleCheck) timeOut(*impatient);
    if (sink()) sink()->settle();
    serveWokenClients();
  }
  context_.now = std::max(moment, now());
}

void Server::swapDatabases(int first, int second) {
  if (first == second) return;
  databaseChanging(first);
  databaseChanging(second);
  keyspace_.swap(first, second);
  watches_.databaseArrived(first);
  watches_.databaseArrived(second);
  keyspace_.stats.touched = true;
}

void Server::resetStatistics() {
  statistics_ = {};
  keyspace_.stats = {.changes = keyspace_.stats.changes, .memory = keyspace_.memory()};
}

void Server::keyChanged(int db, Bytes key) {
  ++valueChanges_;
  watches_.keyChanged(db, key);
  if (tracking_.isInUse()) tracking_.keyChanged(key, sender_, context_.isInScript);
}

void Server::databaseChanging(int db) {
  waitingRoom_.databaseChanging(db);
  watches_.databaseLeaving(db);
}

void Server::keyEvent(int db, Bytes key, Event event) {
  ++valueChanges_;
  if (waitingRoom_.blockedClients() > 0 && wakesWaiters(waitingRoom_, {db, std::string(key)}, event)) {
    waitingRoom_.keyChanged(db, key);
  }
  if (tracking_.isInUse() && isServersOwnDoing(event)) tracking_.disownChange(key);
  if (context_.settings.notifyKeyspaceEvents != 0) pubSub_.announce(db, key, event);
}

void Server::keyConverted(int /*db*/, Bytes key, const Conversion& conversion) {
  conversions_.push_back({std::string(key), conversion});
}

void Server::keyExpired(int db, Bytes key, ExpiryMechanism mechanism) {
  if (mechanism == ExpiryMechanism::Active) ++statistics_.activelyExpiredKeys;
  expiryLog_.add({std::string(key), db, now(), mechanism});
  emitRemoval(db, key);
}

void Server::keyEvicted(int db, Bytes key) { emitRemoval(db, key); }

void Server::fieldsExpiring(int db, Bytes key) { emit({Effect::Kind::FieldExpiry, now(), db, {&key, 1}}); }

}  // namespace kvlab
