#include "runtime/watches.hpp"

#include <utility>

namespace kvlab {

void Watches::watch(Client& client, Bytes key) {
  if (client.watchBroken) return;
  DbKey watched{client.db, std::string(key)};
  if (watchers_[watched].try_emplace(client.id, &client, isExpired(watched)).second)
    client.watchedKeys.push_back(std::move(watched));
}

void Watches::clear(Client& client) {
  forgetKeys(client);
  client.watchBroken = false;
}

bool Watches::isBroken(const Client& client) const {
  return client.watchBroken || std::ranges::any_of(client.watchedKeys, [&](const DbKey& key) {
           return isExpired(key) && !watchers_.at(key).at(client.id).sawExpired;
         });
}

void Watches::databaseLeaving(int db) {
  for (const DbKey& key : presentKeys(db)) touch(key);
}

void Watches::databaseArrived(int db) {
  for (const DbKey& key : presentKeys(db)) {
    if (!isExpired(key)) {
      touch(key);
    } else if (const auto found = watchers_.find(key); found != watchers_.end()) {
      for (auto& [id, watcher] : found->second) watcher.sawExpired = true;
    }
  }
}

void Watches::touch(const DbKey& key) {
  const auto found = watchers_.find(key);
  if (found == watchers_.end()) return;
  std::vector<Client*> broken;
  for (auto& [id, watcher] : found->second) {
    // The first thing that can happen to an expired key is that it is freed.
    if (!std::exchange(watcher.sawExpired, false)) broken.push_back(watcher.client);
  }
  for (Client* client : broken) {
    forgetKeys(*client);
    client->watchBroken = true;
  }
}

void Watches::forgetKeys(Client& client) {
  for (const DbKey& key : std::exchange(client.watchedKeys, {})) {
    const auto found = watchers_.find(key);
    found->second.erase(client.id);
    if (found->second.empty()) watchers_.erase(found);
  }
}

bool Watches::isExpired(const DbKey& key) const {
  const KeyEntry* entry = keyspace_[key.db].peek(key.key);
  return entry && entry->value.isExpired(context_.now);
}

std::vector<DbKey> Watches::presentKeys(int db) const {
  std::vector<DbKey> keys;
  for (const auto& [key, watchers] : watchers_) {
    if (key.db == db && keyspace_[db].peek(key.key)) keys.push_back(key);
  }
  return keys;
}

}  // namespace kvlab
