#pragma once

#include <string>
#include <vector>

#include "keyspace/eviction_policy.hpp"
#include "keyspace/keyspace.hpp"

namespace kvlab {

// Keeps used memory under `maxmemory`. Like Redis, it keeps no order of all keys: it looks at a few each
// time, remembers the best candidates that it has met, and evicts the best of those.
class Evictor {
 public:
  Evictor(Context& context, Keyspace& keyspace) : context_(context), keyspace_(keyspace) {}

  bool isOverLimit() const;
  // Until memory fits, or the policy allows no more.
  void makeRoom();

 private:
  struct Candidate {
    // The greater, the sooner it goes.
    uint64_t score;
    int db;
    std::string key;
  };

  bool evictAtRandom(const EvictionPolicy& policy);
  bool evictBest(const EvictionPolicy& policy);
  void consider(int db, const KeyEntry& entry, EvictionPolicy::Order order);

  Context& context_;
  Keyspace& keyspace_;
  // The best last.
  std::vector<Candidate> pool_;
  int lastDb_ = 0;
};

}  // namespace kvlab
