#include "runtime/waiting_room.hpp"

#include <utility>

namespace kvlab {

void WaitingRoom::admit(Client& client, Wait wait) {
  for (const std::string& key : wait.keys) {
    std::vector<Client*>& clients = queues_[{client.db, key}].clients;
    if (clients.empty() || clients.back() != &client) clients.push_back(&client);
  }
  if (wait.alarm()) timeouts_.emplace(*wait.alarm(), &client);
  client.wait = std::move(wait);
  ++blockedClients_;
}

Wait WaitingRoom::release(Client& client) {
  Wait wait = *std::exchange(client.wait, std::nullopt);
  for (const std::string& key : wait.keys) {
    const auto queue = queues_.find({client.db, key});
    if (queue == queues_.end()) continue;
    std::erase(queue->second.clients, &client);
    if (queue->second.clients.empty()) queues_.erase(queue);
  }
  if (wait.alarm()) {
    auto timeout = timeouts_.lower_bound(*wait.alarm());
    while (timeout->second != &client) ++timeout;
    timeouts_.erase(timeout);
  }
  --blockedClients_;
  return wait;
}

void WaitingRoom::keyChanged(int db, Bytes key) {
  if (queues_.empty()) return;
  const auto queue = queues_.find({db, std::string(key)});
  if (queue != queues_.end()) markChanged(queue->first, queue->second);
}

void WaitingRoom::databaseChanging(int db) {
  for (auto& [key, queue] : queues_) {
    if (key.db == db) markChanged(key, queue);
  }
}

DbKey WaitingRoom::takeChangedKey() {
  DbKey key = std::move(changedKeys_.front());
  changedKeys_.pop_front();
  if (const auto queue = queues_.find(key); queue != queues_.end()) queue->second.changed = false;
  return key;
}

std::vector<Client*> WaitingRoom::waitersOf(const DbKey& key) const {
  const auto queue = queues_.find(key);
  return queue == queues_.end() ? std::vector<Client*>() : queue->second.clients;
}

void WaitingRoom::markChanged(const DbKey& key, Queue& queue) {
  if (!std::exchange(queue.changed, true)) changedKeys_.push_back(key);
}

}  // namespace kvlab
