#include "runtime/server.hpp"

namespace kvlab {

void Server::abandonWait(Client& client) {
  if (client.wait) waitingRoom_.release(client);
}

void Server::serveWokenClients() {
  while (const auto key = waitingRoom_.takeChangedKey()) wakeWaiters(*key);
  for (; !resumed_.empty(); resumed_.pop_front()) {
    if (Client* client = findClient(resumed_.front())) readRequests(*client);
  }
}

void Server::wakeWaiters(const DbKey& key) {
  for (Client* client : waitingRoom_.waitersOf(key)) {
    // An earlier waiter may have taken all there was.
    const KeyEntry* entry = keyspace_[key.db].find(key.key, Lookup::Silent);
    const bool ready = entry && entry->value.value->type() == client->wait->type;
    if (!ready && !client->wait->wakesOnDeletion) continue;

    const Wait wait = waitingRoom_.release(*client);
    const std::vector<Bytes> argv(wait.argv.begin(), wait.argv.end());
    if (auto again = invoke(*client, *wait.command, argv)) {
      again->deadline = wait.deadline;
      waitingRoom_.admit(*client, *std::move(again));
    } else {
      resumed_.push_back(client->id);
    }
  }
}

void Server::timeOut(Client& client) {
  const Wait wait = waitingRoom_.release(client);
  ReplyWriter(client.output, client.protocol, context_.work).nullArray();
  if (client.observer) client.observer->afterCommand(client, {.command = wait.command});
  resumed_.push_back(client.id);
}

}  // namespace kvlab
