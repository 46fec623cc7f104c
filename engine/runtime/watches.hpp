#pragma once

#include <map>

#include "keyspace/keyspace.hpp"
#include "runtime/client.hpp"

namespace kvlab {

// Who WATCHes which key. A change breaks the client's watch, on all of its keys at once.
class Watches {
 public:
  Watches(const Keyspace& keyspace, const Context& context) : keyspace_(keyspace), context_(context) {}

  void watch(Client& client, Bytes key);
  // Forgets its keys, and that one has changed.
  void clear(Client& client);
  // Also true if a key has run out of time, though nothing has freed it yet.
  bool isBroken(const Client& client) const;
  size_t watchedKeys() const { return watchers_.size(); }

  void keyChanged(int db, Bytes key) {
    if (!watchers_.empty()) touch({db, std::string(key)});
  }
  // Before a flush or a swap.
  void databaseLeaving(int db);
  // After a swap.
  void databaseArrived(int db);

 private:
  struct Watcher {
    Client* client;
    // The key was already dead when it was watched, so freeing it changes nothing.
    bool sawExpired;
  };

  void touch(const DbKey& key);
  void forgetKeys(Client& client);
  bool isExpired(const DbKey& key) const;
  std::vector<DbKey> presentKeys(int db) const;

  const Keyspace& keyspace_;
  const Context& context_;
  std::map<DbKey, std::map<ClientId, Watcher>> watchers_;
};

}  // namespace kvlab
