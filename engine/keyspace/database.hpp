#pragma once

#include "base/error.hpp"
#include "encodings/invariant.hpp"
#include "keyspace/expiry_sweep.hpp"
#include "keyspace/observer.hpp"
#include "keyspace/record.hpp"
#include "keyspace/writable.hpp"

namespace kvlab {

inline constexpr Event kDeleted{EventClass::Generic, "del"};

// Freeing a big value in the background adds nothing to the main thread's work.
enum class Freeing { Now, InBackground };
constexpr Freeing lazyIf(int64_t setting) { return setting != 0 ? Freeing::InBackground : Freeing::Now; }

enum class Ttl { Clear, Keep };

// The side effects of looking a key up. An access updates the key's LRU or LFU data.
enum class Lookup {
  Read,     // counts a hit or a miss, and is an access
  Examine,  // counts a hit or a miss, but is no access: TYPE, TTL, EXISTS
  Inspect,  // like Examine, but sends no keymiss notification: OBJECT
  Write,    // is an access, but counts no hit or miss
  Silent,   // neither counts nor is an access
};

struct KeyspaceStats {
  uint64_t hits = 0;
  uint64_t misses = 0;
  uint64_t expiredKeys = 0;
  uint64_t expiredFields = 0;
  uint64_t activelyExpiredFields = 0;
  uint64_t evictedKeys = 0;
  uint64_t freedInBackground = 0;
  // Since the last snapshot.
  uint64_t changes = 0;
  // The sum of the databases' `memory`.
  uint64_t memory = 0;
  // Whether the command under way has changed a key.
  bool touched = false;
};

// One numbered database: a hash table from keys to Records, and indexes of the keys that have deadlines.
// Every lookup but `peek` frees an expired key that it finds; deadline_index.hpp explains expiry.
class Database {
 public:
  Database(int index, Context& context, KeyspaceObserver& observer, KeyspaceStats& stats, GrowthLog& growth)
      : index_(index),
        context_(context),
        observer_(observer),
        stats_(stats),
        growth_(growth),
        keys_(context) {}
  ~Database() {
    if constexpr (kVerifiesAsItRuns) verifyOrAbort();
  }

  int index() const { return index_; }
  // Both include expired keys that nothing has freed yet.
  size_t size() const { return keys_.size(); }
  const Dict<Record>& keys() const { return keys_; }
  const DeadlineIndex& deadlines() const { return deadlines_; }
  const DeadlineIndex& fieldDeadlines() const { return fieldDeadlines_; }
  const ExpirySweep& sweep() const { return sweep_; }
  const SizeCensus& census() const { return census_; }
  // The volatile keys, in no order, for eviction to pick from at random.
  std::span<KeyEntry* const> keysWithDeadline() const { return volatileKeys_; }
  // MEMORY USAGE of all keys.
  uint64_t memory() const { return memory_; }
  // Its share of INFO's used_memory.
  uint64_t allocated() const;
  // Null unless the key has changed size during a traced run.
  const GrowthCurve* growthOf(Bytes key) const;
  // Changes whenever a key comes or goes.
  uint64_t membershipVersion() const { return membershipVersion_; }
  uint64_t keysAdded() const { return keysAdded_; }

  const KeyEntry* find(Bytes key, Lookup lookup = Lookup::Read) { return locate(key, lookup); }
  // Changes nothing, and sees expired keys.
  const KeyEntry* peek(Bytes key) const { return keys_.peek(key); }

  // Null if the key is absent; throws WRONGTYPE.
  template <typename T>
  const T* read(Bytes key, Lookup lookup = Lookup::Read) {
    const KeyEntry* entry = locateTyped(key, T::kType, lookup);
    return entry ? static_cast<const T*>(entry->value.value.get()) : nullptr;
  }

  // Empty if the key is absent; throws WRONGTYPE. `key` must outlive the handle.
  template <typename T>
  Writable<T> write(Bytes key, Lookup lookup = Lookup::Write) {
    return {*this, key, locateTyped(key, T::kType, lookup)};
  }

  // Puts a value under the key, whatever was there, and notifies `event` in the class of its type. An empty
  // collection deletes the key instead, as the STORE commands do.
  void store(Bytes key, std::unique_ptr<Value> value, Bytes event, Ttl ttl = Ttl::Clear);
  // The same with no notification of its own, for a caller that sends one of another class.
  void put(Bytes key, std::unique_ptr<Value> value, Ttl ttl = Ttl::Clear);

  // Notifies "del". False if the key is absent.
  bool remove(Bytes key, Freeing freeing);
  // For a key that is given a deadline in the past.
  void removeAsDue(Bytes key, Freeing freeing);
  // For a deletion that is a side effect of a command, which lazyfree-lazy-server-del governs.
  bool remove(Bytes key) { return remove(key, lazyIf(context_.settings.lazyfreeLazyServerDel)); }
  // Removes a key that is present, without a notification, and returns its record.
  Record take(Bytes key);
  // Frees what the key holds, if anything, without a notification, and says what type that was.
  std::optional<Type> discard(Bytes key);
  // Puts a value and its deadline, such as `take` gave, under an absent key.
  void restore(Bytes key, Record record);

  // The key must be present. kNoDeadline makes it persistent. Sends no notification.
  void setDeadline(Bytes key, Millis deadline);

  // The key must be present.
  void evict(Bytes key);
  // Frees the expired fields of the key's hash, if it holds one.
  void expireFields(Bytes key);

  // Updates the totals after a read that may have finished a rehash of the key's value.
  void recountMemory(Bytes key);

  void notify(Bytes key, Event event) { observer_.keyEvent(index_, key, event); }
  void notifyOverwritten(Bytes key, bool typeChanged);
  // For a field that a command found past its deadline, and freed.
  void countExpiredField() { ++stats_.expiredFields; }
  // For a key that was past its deadline before it could be stored.
  void countExpiredKey() { ++stats_.expiredKeys; }
  void reserve(size_t keys) { keys_.reserve(keys); }
  void clear(Freeing freeing);

  bool expiresActively() const { return context_.settings.activeExpiry && !context_.isReplica; }
  // When the background cycle next has something to do here, if ever.
  std::optional<Millis> nextBusyTick() const;
  // The expired key that it will free next, if there is one.
  std::optional<Collection> nextCollection() const;
  // The background cycle: active expiry, and the rest of a rehash. Adds the real time that sampling would
  // take to the microseconds that this tick has `spent`, and returns the sum.
  double tick(double spent = 0);

  // Verifies every value, the table and the indexes. Also: no key holds an empty collection, the list of
  // volatile keys has exactly those with a deadline, and the totals of memory are the sums over the keys.
  void verify() const;

 private:
  friend class Keyspace;
  friend class WriteHandle;

  void swapIndex(Database& other);
  KeyEntry* locate(Bytes key, Lookup lookup);
  KeyEntry* locateTyped(Bytes key, Type type, Lookup lookup);
  KeyEntry& add(Bytes key, std::unique_ptr<Value> value);
  void setValue(KeyEntry& entry, std::unique_ptr<Value> value);
  // Brings the memory totals, the growth log and the field deadlines up to date with a changed value.
  void updateAccounting(KeyEntry& entry, const KeySize& before = {});
  // For the growth log, through `updateAccounting`. Empty unless the command is traced.
  KeySize sizeBeforeChange(const KeyEntry* entry) const;
  void indexDeadline(KeyEntry& entry, Millis deadline);
  void noteUse(KeyEntry& entry);
  void touch(KeyEntry& entry);
  void expire(KeyEntry& entry, ExpiryMechanism mechanism);
  Record detach(KeyEntry& entry);
  void erase(KeyEntry& entry, Freeing freeing);
  void dispose(std::unique_ptr<Value> value, Freeing freeing);

  void verifyIndexes() const;
  // In native builds, verifies the key's value, if there is an entry, and the indexes.
  void checkpoint(const KeyEntry* entry) {
    if constexpr (kVerifiesAsItRuns) verifyTouchedOrAbort(entry);
  }
  // These abort, so that no handler of errors can hide a broken invariant.
  void verifyTouchedOrAbort(const KeyEntry* entry) noexcept;
  void verifyOrAbort() const noexcept;

  int index_;
  Context& context_;
  KeyspaceObserver& observer_;
  KeyspaceStats& stats_;
  GrowthLog& growth_;
  Dict<Record> keys_;
  DeadlineIndex deadlines_{&Record::deadline};
  DeadlineIndex fieldDeadlines_{&Record::fieldDeadline};
  ExpirySweep sweep_{context_, deadlines_};
  SizeCensus census_;
  std::vector<KeyEntry*> volatileKeys_;
  uint64_t memory_ = 0;
  uint64_t allocated_ = 0;
  uint64_t membershipVersion_ = 0;
  uint64_t keysAdded_ = 0;
  // The checkpoints since a large value, and since large indexes, were last verified.
  uint32_t skippedValueChecks_ = 0;
  uint32_t skippedIndexChecks_ = 0;
};

}  // namespace kvlab
