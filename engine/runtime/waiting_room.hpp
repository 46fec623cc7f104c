#pragma once

#include <list>
#include <map>
#include <string>
#include <vector>

#include "runtime/client.hpp"

namespace kvlab {

// Who is blocked on which key and until when, each in order of arrival.
class WaitingRoom {
 public:
  void admit(Client& client, Wait wait);
  // The client must be blocked.
  Wait release(Client& client);

  size_t blockedClients() const { return blockedClients_; }
  size_t awaitedKeys() const { return queues_.size(); }

  void keyChanged(int db, Bytes key);
  void databaseChanging(int db);

  // Whether an awaited key has changed since it was last taken.
  bool hasChangedKey() const { return !changedKeys_.empty(); }
  DbKey takeChangedKey();
  std::vector<Client*> waitersOf(const DbKey& key) const;

  const std::multimap<Millis, Client*>& timeouts() const { return timeouts_; }
  // Null if nobody has a timeout or a retry.
  Client* firstToTimeOut() const { return timeouts_.empty() ? nullptr : timeouts_.begin()->second; }

 private:
  struct Queue {
    std::vector<Client*> clients;
    bool changed = false;
  };

  void markChanged(const DbKey& key, Queue& queue);

  std::map<DbKey, Queue> queues_;
  std::list<DbKey> changedKeys_;
  std::multimap<Millis, Client*> timeouts_;
  size_t blockedClients_ = 0;
};

}  // namespace kvlab
