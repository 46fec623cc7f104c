#pragma once

#include <vector>

#include "persistence/rdb/fault.hpp"
#include "runtime/server.hpp"

// A whole server's keys and libraries as an RDB file. Work is not counted.
namespace kvlab::rdb {

// As Redis 8.8.0 writes it. Changes nothing.
std::string save(Server& server);
// The same, with its work counted, as SAVE's.
std::string saveAsWork(Server& server);

struct LoadOptions {
  // What becomes of the keys and libraries that the server has.
  enum class Present { Dropped, Kept, Overwritten };

  // As a replica, or a server that goes on to replay its log, has to.
  bool keepExpired = false;
  // If they are kept, a name that the file has too is a fault.
  Present present = Present::Dropped;
  // As in a cluster: a database other than 0 is a fault.
  bool oneDatabase = false;
  // The lab's own data may have overshot the limit.
  bool isLimited = true;
};

struct LoadReport {
  size_t keys = 0;
  // Left out, as their deadlines had passed.
  size_t expiredKeys = 0;
  // Loaded, as Redis loads them, for the background cycle to free.
  size_t expiredFields = 0;
  size_t libraries = 0;
  uint64_t version = 0;
  // Such as "Redis 7.0.12"; empty if the file does not say.
  std::string writer;
  std::optional<Millis> savedAt;
  // Modules that had stored something of their own, apart from any key. It is passed over.
  std::vector<std::string> skippedModules;
};

// Loads all of the file, or throws a Fault and leaves the server as it was. Sends no notifications.
LoadReport load(Server& server, Bytes file, const LoadOptions& options = {});

// The same for the disk's or the replica's copy, which is sound: all that it can lack is memory, so it throws
// std::bad_alloc.
void loadCopy(Server& server, Bytes file, bool keepExpired);

// DEBUG DIGEST. Changes nothing.
std::string digest(Server& server);
// DEBUG DIGEST-VALUE; `entry` is null for an absent key.
std::string digestOfValue(const KeyEntry* entry);

}  // namespace kvlab::rdb
