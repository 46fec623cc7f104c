#include "runtime/waiting_room.hpp"

#include <utility>

namespace kvlab {

void WaitingRoom::admit(Client& client, Wait wait) {
  wait.ticket = nextTicket_++;
  for (const std::string& key : wait.keys) {
    Queue& queue = queues_[{client.db, key}];
    if (queue.clients.emplace(wait.ticket, &client).second && wait.wakesOnDeletion) ++queue.awaitingDeletion;
  }
  if (wait.alarm()) timeoutPlaces_[wait.ticket] = timeouts_.emplace(*wait.alarm(), &client);
  client.wait = std::move(wait);
  ++blockedClients_;
}

Wait WaitingRoom::release(Client& client) {
  Wait wait = *std::exchange(client.wait, std::nullopt);
  for (const std::string& key : wait.keys) {
    const auto queue = queues_.find({client.db, key});
    if (queue == queues_.end()) continue;
    if (queue->second.clients.erase(wait.ticket) > 0 && wait.wakesOnDeletion)
      --queue->second.awaitingDeletion;
    if (queue->second.clients.empty()) queues_.erase(queue);
  }
  if (const auto place = timeoutPlaces_.extract(wait.ticket)) timeouts_.erase(place.mapped());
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

Client* WaitingRoom::nextWaiter(const DbKey& key, uint64_t ticket) const {
  const auto queue = queues_.find(key);
  if (queue == queues_.end()) return nullptr;
  const auto next = queue->second.clients.lower_bound(ticket);
  return next == queue->second.clients.end() ? nullptr : next->second;
}

bool WaitingRoom::awaitsDeletion(const DbKey& key) const {
  const auto queue = queues_.find(key);
  return queue != queues_.end() && queue->second.awaitingDeletion > 0;
}

void WaitingRoom::markChanged(const DbKey& key, Queue& queue) {
  if (!std::exchange(queue.changed, true)) changedKeys_.push_back(key);
}

}  // namespace kvlab
