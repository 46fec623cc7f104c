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
  // The first who waits for the key with this ticket or a later one, or null.
  Client* nextWaiter(const DbKey& key, uint64_t ticket) const;
  uint64_t nextTicket() const { return nextTicket_; }
  bool awaitsDeletion(const DbKey& key) const;

  const std::multimap<Millis, Client*>& timeouts() const { return timeouts_; }
  // Null if nobody has a timeout or a retry.
  Client* firstToTimeOut() const { return timeouts_.empty() ? nullptr : timeouts_.begin()->second; }

 private:
  struct Queue {
    // By ticket.
    std::map<uint64_t, Client*> clients;
    size_t awaitingDeletion = 0;
    bool changed = false;
  };

  void markChanged(const DbKey& key, Queue& queue);

  std::map<DbKey, Queue> queues_;
  std::list<DbKey> changedKeys_;
  std::multimap<Millis, Client*> timeouts_;
  // By ticket, since thousands may have the same timeout.
  std::map<uint64_t, std::multimap<Millis, Client*>::iterator> timeoutPlaces_;
  uint64_t nextTicket_ = 0;
  size_t blockedClients_ = 0;
};

}  // namespace kvlab
