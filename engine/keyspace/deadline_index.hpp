// Expiry: how a key is freed once its deadline has passed.
//
// No timer runs for a key. It is freed in whichever of two ways comes first:
//
//   passive expiry   A lookup finds the key past its deadline, frees it, and reports it absent. This alone
//                    keeps every reply right, but a key that is never asked for again would stay for ever.
//   active expiry    On each tick, every 100 ms, the background cycle frees expired keys unasked.
//
// A key is still alive in the very millisecond of its deadline. From then until it is freed no lookup finds
// it, but it holds memory and counts in DBSIZE. The fields of a hash expire in the same two ways.
//
// Redis keeps keys' deadlines in a hash table, in no order, so its cycle samples them, and goes on while
// many of a sample have expired. expiry_sweep.hpp does the same for a database with many deadlines. In a
// smaller one, and for fields, a tick frees all that are due. Deadlines are sorted here, in a DeadlineIndex,
// so the clock can jump to the next tick that has work, and an idle year costs nothing.
//
// Example: a expires at 150 ms, b at 200 and c at 950.
//
//   time    0        100       200       300       …       1000
//   ticks   ┼─────────┼────a────b─────────┼─────────────c───┼
//
//   At 160 a lookup frees a: passive expiry. At 200 b is still alive, so the first tick with work is at 300,
//   and frees b. The next is at 1,000, for c. The ticks between are never run.
//
// Invariants, checked by Database::verify()
//   - An index has exactly the keys that have a deadline, in order.
//   - A key's field deadline is the earliest among its value's fields.
//
// Costs, for N keys with a deadline
//   setting or clearing a deadline   O(log N); in Redis O(1)
//   a tick that frees K keys         O(K log N)

#pragma once

#include <ranges>
#include <set>

#include "keyspace/record.hpp"

namespace kvlab {

// Keys in the order of one member of their records, `deadline` or `fieldDeadline`, if that is set.
class DeadlineIndex {
 public:
  explicit DeadlineIndex(Millis Record::* field) : field_(field), entries_(Earlier{field}) {}

  Millis deadlineOf(const KeyEntry& entry) const { return entry.value.*field_; }
  size_t size() const { return entries_.size(); }
  KeyEntry* earliest() const { return entries_.empty() ? nullptr : *entries_.begin(); }
  KeyEntry* firstAliveAt(Millis now) const {
    const auto found = entries_.lower_bound(now);
    return found == entries_.end() ? nullptr : *found;
  }
  // In order of deadline.
  auto aliveAt(Millis now) const { return std::ranges::subrange(entries_.lower_bound(now), entries_.end()); }
  // Of those that are alive; 0 if none is. It reads only the expired ones.
  Millis meanTimeLeft(Millis now) const {
    __int128_t sum = sum_;
    size_t alive = size();
    for (const KeyEntry* entry : std::ranges::subrange(entries_.begin(), entries_.lower_bound(now))) {
      sum -= deadlineOf(*entry);
      --alive;
    }
    return alive == 0 ? 0 : static_cast<Millis>(sum / alive - now);
  }
  // The size of the hash table in which Redis would keep them, for the model of memory.
  size_t bucketCount() const { return buckets_; }
  void clear() {
    entries_.clear();
    sum_ = 0;
    buckets_ = 0;
  }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

  // Writes the deadline into the record, which nothing else may do. kNoDeadline takes the key out.
  void set(KeyEntry& entry, Millis deadline) {
    Millis& stored = entry.value.*field_;
    if (stored == deadline) return;
    if (stored != kNoDeadline) {
      entries_.erase(&entry);
      sum_ -= stored;
    }
    stored = deadline;
    if (stored != kNoDeadline) {
      // With the same TTL for all, each new deadline is the latest.
      entries_.insert(entries_.end(), &entry);
      sum_ += stored;
    }
    constexpr size_t kSparseRatio = 8;
    if (size() > buckets_ || size() * kSparseRatio <= buckets_)
      buckets_ = std::bit_ceil(std::max<size_t>(size(), 4));
  }

  // `keys` is the database that it indexes.
  void verify(const Dict<Record>& keys) const;

 private:
  // Ties go by name: addresses would make the order differ from run to run.
  struct Earlier {
    using is_transparent = void;
    Millis Record::* field;
    bool operator()(const KeyEntry* entry, Millis moment) const { return entry->value.*field < moment; }
    bool operator()(const KeyEntry* left, const KeyEntry* right) const {
      const Millis a = left->value.*field;
      const Millis b = right->value.*field;
      return a != b ? a < b : left->key() < right->key();
    }
  };

  Millis Record::* field_;
  std::set<KeyEntry*, Earlier> entries_;
  // Of all the deadlines.
  __int128_t sum_ = 0;
  size_t buckets_ = 0;
};

}  // namespace kvlab
