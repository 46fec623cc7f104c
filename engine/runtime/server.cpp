#include "runtime/server.hpp"

namespace kvlab {

Server::Server(const CommandTable& commands, uint64_t seed, Millis now)
    : commands_(commands), context_(seed, now), keyspace_(context_, *this) {}

Client& Server::connect() {
  auto& client = clients_[++lastClientId_] = std::make_unique<Client>();
  client->id = lastClientId_;
  return *client;
}

void Server::disconnect(Client& client) {
  abandonWait(client);
  clients_.erase(ClientId{client.id});
}

Client* Server::findClient(ClientId id) const {
  const auto found = clients_.find(id);
  return found == clients_.end() ? nullptr : found->second.get();
}

void Server::advanceTo(Millis moment) {
  while (true) {
    const std::optional<Millis> tick = keyspace_.nextBusyTick();
    Client* impatient = waitingRoom_.firstToTimeOut();
    const std::optional<Millis> due = earlier(tick, impatient ? impatient->wait->deadline : std::nullopt);
    if (!due || *due > moment) break;
    context_.now = *due;
    if (due == tick) {
      keyspace_.tick();
    } else {
      timeOut(*impatient);
    }
    serveWokenClients();
  }
  context_.now = moment;
}

void Server::keyChanged(int db, Bytes key) { waitingRoom_.keyChanged(db, key); }
void Server::databaseChanging(int db) { waitingRoom_.databaseChanging(db); }
void Server::keyEvent(int /*db*/, Bytes /*key*/, Event /*event*/) {}

void Server::keyConverted(int /*db*/, Bytes key, const Conversion& conversion) {
  conversions_.push_back({std::string(key), conversion});
}

void Server::keyExpired(int db, Bytes key, ExpiryMechanism mechanism) {
  expiryLog_.add({std::string(key), db, now(), mechanism});
}

}  // namespace kvlab
